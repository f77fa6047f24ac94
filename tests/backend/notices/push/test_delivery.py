import re
import time
from dataclasses import replace
from email.utils import formatdate
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from backend.database.migrations import m0003_correspondence
from backend.database.opening import open_database
from backend.notices.posting import CHAT_PAUSE
from backend.notices.push.outbox import CLAIMED_FOR
from backend.notices.push.sender import AT_ONCE
from backend.notices.push.subscriptions import DEVICES_MAX
from backend.rooms.clock import DAY
from backend.settings import ServerSettings
from builder.catalogues import write_catalogue
from tests.backend.clients import PATIENCE, User, eventually, ok, refusal
from tests.backend.notices.push.service import HANG_UP, STALL, Device, Service, base64url
from tests.loops import run

pytestmark = pytest.mark.slow

CONTACT = "mailto:operator@caro.example"
THREE_DAYS = {"days": 3}


@pytest.fixture(scope="module")
def service():
    with Service() as service:
        yield service


@pytest.fixture(scope="module")
def slow_service():
    with Service() as service:
        yield service


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory, service, slow_service):
    folder = tmp_path_factory.mktemp("push")
    (folder / "site/app-1a2b").mkdir(parents=True)
    for language, title in {"lo": "ຕາເຈົ້າ", "vi": "Đến lượt bạn"}.items():
        catalogue = Catalog(language)
        catalogue.add("Your move", title)
        catalogue.add("It is your move against {name}.", f"{language}: {{name}}")
        write_mo(compiled := BytesIO(), catalogue)
        write_catalogue(folder / "site/app-1a2b", language, compiled.getvalue())
    with new_site(
        time_travel=True,
        site=folder / "site",
        CARO_RATE_LIMITS="off",
        CARO_PUSH_HOSTS=f"{service.host}, {slow_service.host}",
        CARO_PUSH_CONTACT=CONTACT,
    ) as site:
        yield site
        assert '"level":"error"' not in site.server.log


@pytest.fixture
def game(site):
    """The opponent has O, and so is told of the first move."""
    yield site.game(clock=THREE_DAYS)
    site.close_sockets()


def nothing_more(device):
    eventually(lambda: not device.waiting())
    return device.arrived.empty()


def put_off(device, attempts):
    """When the push is due once that many attempts have failed, or now if it has gone on."""

    def settled():
        waiting, now = device.waiting(), device.user.site.server.now
        if not waiting or waiting[0][0] > attempts:
            return now
        due_at = waiting[0][1]
        claimed = CLAIMED_FOR - PATIENCE < due_at - now <= CLAIMED_FOR
        return not claimed and due_at

    return eventually(settled)


def test_two_people_who_are_never_online_together_are_told_of_each_step(site, service):
    host, friend = site.guest(), site.guest()
    phone, tablet = Device(service, host), Device(service, friend)
    room = host.open_room(opponent=friend.name, clock=THREE_DAYS, side="x")
    challenge = tablet.next()
    assert challenge.payload["body"] == f"{host.name} challenges you to a game."
    assert challenge.headers["Urgency"] == "normal"
    assert 13 * DAY < int(challenge.headers["TTL"]) <= 14 * DAY
    ok(friend.join(room))
    assert phone.next().payload["body"] == f"{friend.name} has joined your room."

    # Running out of time is a loss only once each side has moved.
    for player, ply, point, told in [(host, 0, "a1", tablet), (friend, 1, "a3", phone)]:
        ok(player.move(room, ply, point))
        assert told.next().payload["title"] == "Your move"
    ok(host.move(room, 2, "h8"))
    move = tablet.next()
    assert move.payload == {
        "title": "Your move",
        "body": f"It is your move against {host.name}.",
        "tag": room,
        "url": f"#/room/{room}",
        "badge": 1,
    }
    assert (move.claims["sub"], move.headers["Urgency"]) == (CONTACT, "high")
    assert 2.9 * DAY < int(move.headers["TTL"]) <= 3 * DAY
    assert move.headers["Topic"] == challenge.headers["Topic"]
    assert re.fullmatch(r"[\w-]{1,32}", move.headers["Topic"])
    assert room not in str(move.headers)
    assert nothing_more(tablet)

    site.server.skip(2.5 * DAY)
    reminder = tablet.next()
    assert reminder.payload["title"] == "Time is running low"
    assert 0.4 * DAY < int(reminder.headers["TTL"]) <= 0.5 * DAY
    assert nothing_more(tablet)
    site.server.skip(DAY)
    for device, body in [
        (phone, f"You won against {friend.name}. Time ran out."),
        (tablet, f"You lost against {host.name}. Time ran out."),
    ]:
        payload = device.next().payload
        assert payload["body"] == body
        assert (payload["title"], payload["badge"]) == ("Game over", 0)
        assert nothing_more(device)


def test_an_offer_and_a_chat_replace_no_other_push_and_a_burst_is_one(site, service, game):
    game.play("h8", "h9")
    device, speaker = Device(service, game.opponent), game.host.enter(game.room)
    game.play("h10")
    pushes = [device.next()]
    ok(game.host.act(game.room, "draw"))
    pushes.append(device.next())
    for number in range(20):
        speaker.say(f"secret {number}")
        ok(game.opponent.post("/me/notices/read", until=site.server.now if number == 9 else 0))
        if number == 0:
            pushes.append(device.next())
    assert nothing_more(device)
    assert [push.payload["body"] for push in pushes[1:]] == [
        f"{game.host.name} offers a draw.",
        f"{game.host.name} has written to you.",
    ]
    assert [push.payload["tag"].removeprefix(game.room) for push in pushes] == [
        "",
        "/draw",
        "/chat",
    ]
    assert len({push.headers["Topic"] for push in pushes}) == 3
    assert [notice["read"] for notice in ok(game.opponent.get("/me/notices"))] == [
        False,
        True,
        True,
    ]
    speaker.close()
    site.server.skip(CHAT_PAUSE + 1)
    game.host.enter(game.room).say("Are you there?")
    assert device.next().payload["title"] == "New message"


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize(
    ("switch", "title"),
    [
        ("offer", "An offer"),
        ("chat", "New message"),
        ("challenge_declined", "Challenge declined"),
        ("conditional_move", "Conditional move played"),
    ],
)
def test_news_other_than_a_move_is_pushed_by_its_own_switch(service, game, switch, title, on):
    me, other = game.play("h8", "h9").opponent, game.host
    challenge = me.open_room(opponent=other.name)
    ok(me.put(f"/rooms/{game.room}/plan", ply=2, lines=[["a1", "a2"]]))
    ok(me.put("/me/notices/preferences", **{switch: on}))
    device = Device(service, me)
    {
        "offer": lambda: ok(other.act(game.room, "draw")),
        "chat": lambda: other.enter(game.room).say("Hello"),
        "challenge_declined": lambda: ok(other.act(challenge, "close")),
        "conditional_move": lambda: game.play("a1"),
    }[switch]()
    if on:
        assert device.next().payload["title"] == title
    assert nothing_more(device)
    assert [kind for kind, _ in me.notices()] == [switch]


def test_the_push_of_a_withdrawn_offer_is_not_tried_again(service, game):
    game.play("h8", "h9")
    device = Device(service, game.opponent, (503, {"Retry-After": "3600"}))
    ok(game.host.act(game.room, "draw"))
    device.next()
    assert device.waiting()
    ok(game.host.act(game.room, "decline"))
    assert not device.waiting()


async def migrate(environment):
    data, url = Path(environment["CARO_DATA"]), environment.get("CARO_DATABASE_URL", "")
    settings = replace(ServerSettings.from_environment(), data=data, database_url=url)
    async with open_database(settings, serving=True):
        pass


def test_notices_and_pushes_in_the_first_releases_tables_are_kept(site, service, game):
    device = Device(service, game.opponent, (503, {"Retry-After": "3600"}))
    ok(game.host.act(game.room, "resign"))
    device.next()
    put_off(device, 1)
    site.server.kill()
    columns = "id, person, room, kind, other, at, read"
    notices = site.sql(f"SELECT {columns} FROM notice WHERE room = ?", game.room)
    pushes = site.sql(
        "SELECT push.* FROM push JOIN notice ON notice.id = notice WHERE room = ?", game.room
    )
    for table in ("push", "notice", "gone_endpoint"):
        site.sql(f"DROP TABLE {table}")
    for statement in re.findall(
        r"CREATE TABLE (?:notice|push) [^;]+", m0003_correspondence._SCHEMA
    ):
        site.sql(statement)
    for table, rows in [("notice", notices), ("push", pushes)]:
        for row in rows:
            site.sql(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    site.sql("DELETE FROM migration WHERE name = '0008'")
    run(migrate(site.server.environment))
    # Later migrations are not run again, so this stands in for them.
    site.sql("ALTER TABLE notice ADD COLUMN refund INTEGER")
    site.server.start()
    site.server.skip(3600)
    assert device.next().payload["body"] == f"Your game with {game.host.name} has ended."
    assert game.host.notices() == [("game_over", game.room)]


def test_each_device_gets_its_language_unless_the_person_has_chosen(service, game):
    languages = [{"lang": "lo"}, {"lang": "vi-VN"}, {"lang": "km"}, {}]
    devices = [Device(service, game.opponent, **query) for query in languages]
    ok(devices[0].subscribe(game.opponent))
    game.play("h8")
    titles = [device.next().payload["title"] for device in devices]
    assert titles == ["ຕາເຈົ້າ", "Đến lượt bạn", "Your move", "Your move"]
    assert all(map(nothing_more, devices))
    ok(game.opponent.put("/me/notices/preferences", language="vi"))
    game.play("h9", "h10")
    assert {device.next().payload["body"] for device in devices} == {f"vi: {game.host.name}"}


def test_a_switch_stops_pushes_but_not_the_inbox(service, game):
    device = Device(service, game.opponent)
    ok(game.opponent.put("/me/notices/preferences", your_move=False))
    game.play("h8")
    assert nothing_more(device)
    assert game.opponent.notices() == [("your_move", game.room)]
    ok(game.host.act(game.room, "resign"))
    assert device.next().payload["title"] == "Game over"


@pytest.mark.parametrize("side", "xo")
def test_a_host_who_only_wants_moves_hears_of_a_join_that_needs_one(site, service, side):
    host = site.guest()
    device = Device(service, host)
    ok(host.put("/me/notices/preferences", joined=False))
    site.game(host, side=side)
    assert nothing_more(device) == (side == "o")


def test_none_is_sent_while_the_player_is_looking(service, game):
    device, socket = Device(service, game.opponent), game.opponent.enter(game.room)
    game.play("h8")
    assert nothing_more(device)
    game.play("h9")
    socket.send("look", visible=False)
    socket.settled()
    game.play("h10")
    assert device.next().payload["tag"] == game.room


def test_quiet_hours_hold_a_push_until_they_end_or_are_turned_off(site, service, game):
    device = Device(service, game.opponent)

    def quiet_move(*points):
        minute = int(site.server.now // 60) + 7 * 60
        quiet = {"start": (minute - 60) % 1440, "end": (minute + 120) % 1440}
        ok(game.opponent.put("/me/notices/preferences", quiet=quiet | {"zone": "Asia/Vientiane"}))
        game.play(*points)
        eventually(lambda: device.waiting() == [(0, (minute - 5 * 60) * 60)])
        assert device.arrived.empty()

    quiet_move("h8")
    site.server.skip(2 * 3600)
    device.next()
    quiet_move("h9", "h10")
    ok(game.opponent.put("/me/notices/preferences"))
    device.next()


def test_failures_are_tried_again_after_longer_and_longer(site, service, game):
    failures = [(500, {}), HANG_UP, (429, {"Retry-After": "soon"}), (503, {})]
    device = Device(service, game.opponent, *failures)
    earliest = site.server.now
    game.play("h8")
    for attempt in range(1, len(failures) + 1):
        device.next()
        earliest += 2**attempt
        assert put_off(device, attempt) >= earliest
        site.server.skip(2**attempt)
    assert device.next().payload["tag"] == game.room
    assert nothing_more(device)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(site, service, game, as_date):
    wait = formatdate(time.time() + 7200, usegmt=True) if as_date else "7200"
    device = Device(service, game.opponent, (429, {"Retry-After": wait}))
    before = site.server.now
    game.play("h8")
    device.next()
    assert put_off(device, 1) > before + 7000
    site.server.skip(7200)
    device.next()


@pytest.mark.parametrize("outdated_by", ["opening", "moving", "reading", "time"])
def test_a_push_that_is_out_of_date_is_not_tried_again(site, service, outdated_by):
    game = site.game()
    device = Device(service, game.opponent, (503, {"Retry-After": "3600"}))
    game.play("h8")
    device.next()
    put_off(device, 1)
    {
        "opening": lambda: game.opponent.enter(game.room).close(),
        "moving": lambda: game.play("h9"),
        "reading": lambda: ok(game.opponent.post("/me/notices/read", until=site.server.now)),
        "time": lambda: site.server.skip(DAY),
    }[outdated_by]()
    site.server.skip(3600)
    assert nothing_more(device)


@pytest.mark.parametrize("status", [404, 410, 403, 302, 307])
def test_only_a_device_that_is_gone_is_dropped_and_no_redirect_is_followed(service, game, status):
    device = Device(service, game.opponent, (status, {"Location": f"{service.origin}/elsewhere"}))
    game.play("h8")
    device.next()
    assert nothing_more(device)
    kept = ok(game.opponent.get("/me/export"))["push_endpoints"]
    assert kept == ([] if status in (404, 410) else [device.endpoint])
    assert ok(game.opponent.get("/push/subscriptions")) == {"subscribed": bool(kept)}
    again = device.subscribe(game.opponent)
    assert again.is_success if kept else refusal(again) == "bad_subscription"
    assert service.strays == []
    assert device.endpoint not in game.host.site.server.log


@pytest.mark.parametrize(
    ("headers", "body", "reason"),
    [
        ({}, '{{"reason":\n"BadJwtToken"}}', '{"reason": "BadJwtToken"}'),
        ({"X-WNS-Error-Description": "Token expired"}, "", "Token expired"),
        ({}, "No right to {path}" + " !" * 50_000, "No right to …" + " !" * 119),
    ],
    ids=["in the body", "in a header", "long, with the endpoint"],
)
def test_a_services_reason_for_refusing_is_logged(site, service, game, headers, body, reason):
    device = Device(service, game.opponent, (400, headers, body))
    game.play("h8")
    device.next()
    assert nothing_more(device)
    entry = site.server.logged(f"{service.origin} refused a push with status 400")
    assert entry["reason"] == reason


def test_a_slow_service_holds_up_no_move_and_no_other_push(site, service, slow_service, game):
    others = [site.game() for _ in range(AT_ONCE // DEVICES_MAX + 1)]
    stalled = [Device(slow_service, other.opponent, STALL) for other in others * DEVICES_MAX]
    device = Device(service, game.opponent)

    def held():
        return sum(not one.arrived.empty() for one in stalled)

    for other in others:
        other.play("h8")
    eventually(lambda: held() == AT_ONCE)
    game.play("h8")
    device.next()
    # Had it waited for those to time out, the rest would have come too.
    assert held() == AT_ONCE
    slow_service.released.set()
    eventually(lambda: not any(device.arrived.empty() for device in stalled))


def test_signing_out_or_unsubscribing_stops_only_that_device(site, service):
    owner = site.account()
    others = [User(site, ok(site.sign_in(owner.name))) for _ in range(2)]
    kept, *stopped = (Device(service, user) for user in (owner, *others))
    ok(others[0].delete("/sessions"))
    ok(others[1].delete("/push/subscriptions"))
    site.game(opponent=owner, moves=["h8"])
    kept.next()
    assert all(map(nothing_more, stopped))


def test_a_browser_that_changes_hands_stops_getting_the_old_users_pushes(site, service, game):
    device = Device(service, game.opponent)
    ok(device.subscribe(site.guest()))
    game.play("h8")
    assert nothing_more(device)


def test_the_oldest_of_too_many_devices_is_dropped(site, service):
    user = site.guest()
    _, *newer = (Device(service, user).endpoint for _ in range(DEVICES_MAX + 1))
    assert ok(user.get("/me/export"))["push_endpoints"] == newer[::-1]


def test_a_bad_subscription_is_refused_and_not_kept(site, service):
    device, user = Device(service, site.guest()), site.guest()
    keys = device.subscription["keys"]
    for changes in [
        {"endpoint": f"{site.server.url}/api/health"},
        {"keys": keys | {"auth": "short"}},
        {"keys": keys | {"p256dh": base64url(b"\4" + bytes(64))}},
    ]:
        assert refusal(device.subscribe(user, changes)) == "bad_subscription"
    assert refusal(device.subscribe(user, lang="../lo")) == "malformed"
    assert ok(user.get("/me/export"))["push_endpoints"] == []


def test_the_keys_the_outbox_and_deadlines_survive_a_crash(site, service, game):
    device = Device(service, game.opponent, STALL)
    game.play("h8")
    device.next()
    late = site.game(clock={"days": 1}, rated=True, moves=["h8", "h9"])
    site.server.kill()
    site.server.start()
    site.server.skip(DAY + 2)
    assert device.next().payload["tag"] == game.room
    state = eventually(lambda: late.state.result and late.state)
    assert (state.result.value, state.reason.value) == ("o", "time")
    site.server.kill()
    site.server.start()
    for player, rating in zip(late.players, (1480, 1520), strict=True):
        assert player.profile()["ratings"] == {
            "live": 1500,
            "correspondence": rating,
            "puzzle": 1500,
        }
        assert len(ok(player.get("/games", user=player.id))["games"]) == 1
        assert player.notices() == [("game_over", late.room)]
