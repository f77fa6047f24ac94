import pytest

from backend.wire.rooms import Reason
from tests.backend.clients import X_WINS, ok, refusal
from tests.backend.moderation.acts import reports_on


@pytest.fixture(scope="module")
def moderator(shared_site):
    account = shared_site.account()
    others = shared_site.server.caro("moderator", "list").stdout
    added = shared_site.server.caro("moderator", "add", account.name).stdout
    assert sorted(added.splitlines()) == sorted([*others.splitlines(), account.name])
    yield account
    assert shared_site.server.caro("moderator", "remove", account.name).stdout == others
    assert refusal(account.get("/reports")) == "moderator_needed"


def test_a_report_has_only_the_chat_that_the_reporter_could_read(site, moderator):
    game, watcher = site.game(), site.guest()
    game.host.enter(game.room).say("rude")
    game.opponent.enter(game.room).say("polite")
    ok(game.opponent.ignore(game.host, "mute"))
    for reporter in (game.opponent, watcher):
        ok(reporter.post("/reports", user=game.host.id, offence="abuse", note="!", room=game.room))
    first, second = reports_on(moderator, game.host)
    assert ([said.text for said in first.chat], second.chat) == (["rude"], ())
    ok(moderator.delete(f"/reports/{first.id}"))
    assert reports_on(moderator, game.host) == [second]


def test_a_ban_takes_effect_at_once_and_can_be_lifted(site, moderator):
    game = site.game(rated=True, moves=["h8", "h9"])
    banned = game.host
    socket = banned.enter(game.room)
    ok(game.opponent.post("/reports", user=banned.id, offence="cheating"))
    ok(moderator.put(f"/bans/{banned.id}"))
    assert socket.turned_away() == refusal(banned.post("/rooms")) == "banned"
    assert refusal(site.sign_in(banned.name)) == "banned"
    ended = game.opponent.look(game.room)
    assert (ended.reason, ended.may.actions) == (Reason.RESIGNED, {})
    assert reports_on(moderator, banned) == []
    assert banned.id in moderator.get("/bans").text
    assert banned.id not in moderator.get("/leaderboard").text
    assert refusal(moderator.put(f"/bans/{moderator.id}")) == "not_allowed"
    ok(moderator.delete(f"/bans/{banned.id}"))
    ok(banned.post("/rooms"))


def test_the_list_of_bans_can_be_cut_short(site, moderator):
    for _ in range(3):
        ok(moderator.put(f"/bans/{site.guest().id}"))
    assert moderator.get("/bans", limit=2).json() == moderator.get("/bans").json()[:2]
    for limit in ("0", "-1", "100001", "two"):
        assert refusal(moderator.get("/bans", limit=limit)) == "malformed"


def test_a_banned_players_offer_of_a_rematch_starts_no_game(site, moderator):
    game = site.game(moves=X_WINS)
    ok(game.host.act(game.room, "rematch"))
    ok(moderator.put(f"/bans/{game.host.id}"))
    assert refusal(game.opponent.act(game.room, "rematch")) == "not_allowed"


def test_only_a_moderator_moderates(site):
    account = site.account()
    body = {"offence": "spam", "seconds": 60, "name": "a", "note": "a", "starts_at": 0}
    for route in (
        "GET /reports",
        "DELETE /reports/1",
        "GET /reports/1",
        "GET /bans",
        "GET /moderation/log",
        "GET /moderation/people?q=a",
        "GET /moderation/people/1",
        "POST /warnings/1",
        "POST /recovery-codes/1",
        *(f"PUT /{path}" for path in ("mutes/1", "renames/1", "bans/1", "maintenance")),
        *(f"DELETE /{path}/1" for path in ("warnings", "mutes", "renames", "bans")),
        "DELETE /maintenance",
    ):
        assert refusal(account.request(*route.split(), json=body)) == "moderator_needed", route


def test_a_guest_cannot_be_appointed(site):
    answer = site.server.caro("moderator", "add", site.guest().name)
    assert (answer.returncode, "no account is named" in answer.stderr) == (2, True)
