import json
from socket import create_connection

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, InvalidStatus

from backend.wire.events import FromRoom
from backend.wire.rooms import Action
from backend.wire.sockets import Error, Pong
from tests.backend.clients import PATIENCE, Socket, ok, on_one_database, refusal


def spoiled(value):
    return b'{"type": "chat", "text": "hi", "name": "fine", "more": %s}' % value


BAD_JSON = {
    "empty": (b"", "malformed"),
    "cut": (b'{"type": "chat", ', "malformed"),
    "list": (b"[]", "malformed"),
    "null": (b"null", "malformed"),
    "nested": (spoiled(b"[" * 20 + b"]" * 20), "malformed"),
    "very nested": (spoiled(b"[" * 4000 + b"]" * 4000), "malformed"),
    "nul": (spoiled(rb'"a\u0000"'), "malformed"),
    "surrogate": (spoiled(rb'"\ud800"'), "malformed"),
    "low surrogate": (spoiled(rb'"\udc00 "'), "malformed"),
    "not utf-8": (spoiled(b'"\xed\xa0\x80"'), "malformed"),
    "infinite": (spoiled(b"1e999"), "malformed"),
    "long number": (spoiled(b"9" * 5000), "malformed"),
    "oversized": (spoiled(b'"%s"' % (b"x" * 100_000)), "too_large"),
}
OPEN_ROUTES = {
    "post /api/guests",
    "post /api/accounts",
    "post /api/sessions",
    "post /api/recoveries",
    "post /api/handovers",
    "post /api/codes",
    "post /api/translation-reports",
    "get /api/health",
    "get /api/lobby",
    "get /api/maintenance",
    "get /api/push/key",
    "get /api/rooms/{room}",
    "get /api/users",
    "get /api/users/{name}",
    "get /api/games",
    "get /api/games/{game}",
    "get /api/leaderboard",
    "get /api/explorer",
    "get /api/tournaments",
    "get /api/tournaments/{tournament}",
    "get /api/tournaments/{tournament}/standings.csv",
    "get /api/tournaments/{tournament}/games.csv",
    "get /api/placings/{user}",
    "get /api/puzzles",
    "get /api/puzzles/{puzzle}",
}


def operations(site):
    for path, methods in ok(site.stranger.get("/openapi.json"))["paths"].items():
        for method, operation in methods.items():
            yield method, path, operation


@pytest.mark.parametrize("case", BAD_JSON)
@on_one_database
def test_bad_json_gets_a_named_error_on_every_route_and_socket(site, case):
    raw, code = BAD_JSON[case]
    game = site.game()
    socket = game.host.enter(game.room)
    for method, path, operation in operations(site):
        if "requestBody" in operation:
            path = path.removeprefix("/api").format(
                room=game.room, user=game.host.id, puzzle=1, tournament=1
            )
            # Only a ban may come with no body, and the host is no moderator.
            is_optional = path.startswith("/bans/")
            assert operation["requestBody"]["required"] != is_optional, path
            expected = "moderator_needed" if is_optional and case in ("empty", "null") else code
            assert refusal(game.host.request(method, path, content=raw)) == expected, path
    for talking in (socket, game.host.home()):
        talking.connection.send(raw)
        assert talking.next(Error).error.value == code
    assert socket.state.seq == socket.settled().seq == game.state.seq


def test_every_other_route_needs_a_token(site):
    body = {"password": "", "new_password": "", "ply": 0, "point": "a1", "action": "draw"}
    body |= {"distance": "mute", "user": "1", "offence": "spam", "lines": [], "until": 0}
    body |= {"avatar": "lotus", "ids": [], "note": "", "seconds": 60, "starts_at": 0}
    body |= {"endpoint": "", "keys": {"p256dh": "", "auth": ""}}
    body |= {"title": "", "size": 15, "x": [], "o": [], "to_move": "x", "vote": 1, "puzzle": ""}
    body |= {"name": "", "kind": "swiss", "result": None, "open": True, "allowed": True}
    for method, path, _ in operations(site):
        if f"{method} {path}" not in OPEN_ROUTES:
            for headers in ({}, {"Authorization": b"Bearer \xff"}):
                answer = site.http.request(method, f"{path}?q=a", json=body, headers=headers)
                assert refusal(answer) == "sign_in_needed", path


@pytest.mark.parametrize(
    ("route", "code"),
    [
        ("GET /nothing", "not_found"),
        ("PATCH /guests", "method_not_allowed"),
        ("GET /rooms/nothing", "no_such_room"),
        ("GET /rooms/a%00", "malformed"),
        ("GET /users/%ed%a0%80", "no_such_user"),
        ("GET /games", "malformed"),
        ("GET /games?user=%00", "malformed"),
        ("GET /games?user=%ff", "no_such_user"),
        ("GET /leaderboard?pace=slow", "malformed"),
    ],
)
def test_a_bad_address_gets_a_named_error(site, route, code):
    assert refusal(site.stranger.request(*route.split())) == code


def test_a_body_with_no_stated_length_is_limited_too(site):
    chunks = iter([b" " * 5000] * 4)
    assert refusal(site.stranger.request("POST", "/guests", content=chunks)) == "too_large"


def test_a_connection_lost_in_the_middle_of_a_body_is_no_failure(sqlite_site):
    head = b"POST /api/guests HTTP/1.1\r\nHost: caro\r\nExpect: 100-continue\r\n"
    with create_connection(("127.0.0.1", sqlite_site.server.port), PATIENCE) as connection:
        connection.sendall(head + b"Content-Length: 20\r\n\r\n{")
        # The server has begun to read.
        assert b"100 Continue" in connection.recv(100)
    sqlite_site.server.stop()
    assert sqlite_site.server.log == ""


def test_a_socket_begins_with_one_good_hello(site):
    game = site.game()
    for kind, fields, code in [
        ("ping", {}, "malformed"),
        ("hello", {"token": 5}, "malformed"),
        ("hello", {"token": "ended"}, "sign_in_needed"),
    ]:
        socket = Socket(site.connect(f"/ws/rooms/{game.room}"), FromRoom)
        socket.send(kind, **fields)
        assert socket.turned_away() == code
    assert game.host.knock("nothing").turned_away() == "no_such_room"
    assert game.host.enter(game.room).refused("hello", token=game.opponent.token) == "malformed"
    for path in ("/ws/nothing", "/api/health", "/ws/rooms/%00"):
        with pytest.raises(InvalidStatus, match="403"):
            site.connect(path)


@on_one_database
def test_a_huge_message_ends_the_socket(site):
    game = site.game()
    socket = game.host.enter(game.room)
    with pytest.raises(ConnectionClosed):
        socket.say("x" * 2_000_000)
    assert game.state.chat == ()


@on_one_database
def test_a_flood_gets_an_answer_to_each_message(site):
    socket = site.stranger.enter(site.game().room)
    for _ in range(600):
        socket.connection.send("?")
    assert all(isinstance(socket.receive(), Error) for _ in range(600))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
FIELDS = {
    "move": {"ply": st.integers(-1, 3), "point": st.sampled_from(["a1", "b2", "c3", "t20"])},
    "chat": {"text": st.text(), "id": st.sampled_from(["one", "two"])},
    "act": {"action": st.sampled_from([action.value for action in Action])},
    "configure": {"shared_chat": st.booleans()},
    "remove": {"user": st.text()},
    "seek": {"size": st.just(20), "clock": st.fixed_dictionaries({"per_move": st.integers()})},
    "join_call": {"peer": st.sampled_from(["one", "two", ""]), "muted": st.booleans()},
    "leave_call": {"peer": st.sampled_from(["one", "two"])},
    "signal": {"peer": st.sampled_from(["one", "two"]), "data": st.text()},
    "ask_to_call": {},
    "admit": {"user": st.text(), "admitted": st.booleans()},
    "look": {"visible": st.booleans()},
    "hello": {"since": st.integers()},
}
MESSAGES = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind)} | fields)
    | st.fixed_dictionaries(
        {"type": st.just(kind)}, optional=dict.fromkeys([*fields, "thought", "game"], JUNK)
    )
    for kind, fields in FIELDS.items()
)


def test_any_message_is_carried_out_or_refused_with_nothing_changed(site):
    game = site.game(clock={"seconds": 3600})
    users = [game.host, game.opponent, site.guest()]
    sockets = [*(user.enter(game.room) for user in users), game.host.home()]

    @settings(max_examples=300)
    @given(st.integers(0, 3), MESSAGES | JUNK)
    def send(sender, message):
        socket, before = sockets[sender], sockets[0].settled().seq
        socket.connection.send(json.dumps(message))
        socket.send("ping")
        if isinstance(socket.next(Error | Pong), Error):
            socket.next(Pong)
            assert sockets[0].settled().seq == before

    send()
    for user, socket in zip(users, sockets, strict=False):
        fresh = user.look(game.room)
        assert replace(socket.settled(), at=fresh.at) == fresh
