from datetime import UTC, datetime

from backend.wire.maintenance import AHEAD_MAX, Announcement, Maintenance
from tests.backend.clients import eventually, ok, refusal
from tests.backend.moderation.acts import HOUR, log_of


def announced(site):
    return ok(site.stranger.get("/maintenance"), Announcement).maintenance


def test_a_moderators_banner_reaches_sockets_that_ask_and_ends_by_itself(site):
    moderator, user = site.moderator(), site.guest()
    old, new = user.home(), user.home(announcements=True)
    old.settled(), new.settled()
    start = site.server.now + HOUR
    ok(moderator.put("/maintenance", starts_at=start, seconds=600, text="A new\nserver"))
    planned = Maintenance(start, 600, "A new server")
    assert new.next(Announcement).maintenance == announced(site) == planned
    old.settled()
    assert not any(isinstance(message, Announcement) for message in old.heard)
    assert [entry.act.until for entry in log_of(moderator, moderator)] == [start + 600]
    site.server.skip(HOUR + 600)
    assert new.next(Announcement).maintenance is announced(site) is None


def test_the_command_reaches_a_running_node(sqlite_site):
    site, start = sqlite_site, int(sqlite_site.server.now + HOUR)
    socket = site.guest().home(announcements=True)
    socket.settled()
    at = datetime.fromtimestamp(start, UTC).isoformat()
    done = site.server.caro("maintenance", "set", "--at", at, "--minutes", "5", "--text", "ສ້ອມ")
    assert done.stdout.endswith("for 5 min. ສ້ອມ\n")
    assert socket.next(Announcement).maintenance == Maintenance(start, 300, "ສ້ອມ")
    late = site.server.caro("maintenance", "set", "--at", "2001-01-01T00:00", "--minutes", "5")
    assert (late.returncode, "must end in the future" in late.stderr) == (2, True)
    assert site.server.caro("maintenance", "clear").stdout == "No maintenance is announced.\n"
    eventually(lambda: not announced(site))
    logged = ok(site.moderator().get("/moderation/log"))["entries"]
    assert [(entry["act"]["action"], entry["moderator"]) for entry in logged] == [
        ("clear_maintenance", None),
        ("set_maintenance", None),
    ]


def test_a_bad_banner_is_refused(site, moderator):
    now = site.server.now
    for change, code in (
        ({"seconds": 0}, "bad_length"),
        ({"seconds": 10**18}, "bad_length"),
        ({"starts_at": now - HOUR}, "bad_time"),
        ({"starts_at": now + AHEAD_MAX}, "bad_time"),
        ({"text": "x" * 201}, "bad_text"),
    ):
        body = {"starts_at": now, "seconds": 600} | change
        assert refusal(moderator.put("/maintenance", **body)) == code
    assert announced(site) is None
