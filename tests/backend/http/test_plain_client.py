"""The core of the API, as a client with none of the wire types sees it."""

import json

import pytest

from tests.backend.clients import PATIENCE, ok


def hello(site, room, **fields):
    socket = site.connect(f"/ws/rooms/{room}")
    socket.send(json.dumps({"type": "hello", **fields}))
    return socket


def heard(socket, *kinds):
    """The next message of one of these types. A client ignores the rest."""
    while (message := json.loads(socket.recv(PATIENCE)))["type"] not in kinds:
        pass
    return message


@pytest.mark.parametrize(
    "more", [{}, {"clock": {"seconds": 600, "increment": 2}}, {"clock": {"days": 3}}]
)
def test_a_game_needs_only_the_required_fields(site, more):
    host, friend = site.guest(), site.guest()
    room = host.open_room(size=10, side="x", **more)
    ok(friend.request("POST", f"/rooms/{room}/join"))
    socket = hello(site, room, token=host.token)
    state = json.loads(socket.recv(PATIENCE))
    assert [state[key] for key in ("type", "size", "moves", "result")] == ["state", 10, [], None]

    for message in [
        {"type": "move", "ply": 0, "point": "e5"},
        {"type": "move", "ply": 0, "point": "e5"},
        {"type": "chat", "text": "hi"},
        {"type": "move", "ply": 1, "point": "e6"},
    ]:
        socket.send(json.dumps(message))
    move, chat, error = (heard(socket, "move", "chat", "error") for _ in range(3))
    assert (move["ply"], move["point"], chat["text"]) == (0, "e5", "hi")
    assert error["error"] == "wrong_turn"

    socket.close()
    ok(friend.move(room, 1, "e6"))
    back = hello(site, room, token=host.token, since=move["seq"])
    assert heard(back, "state", "move", "chat") == chat
    assert heard(back, "state", "move", "chat")["point"] == "e6"
    assert ok(site.stranger.get(f"/rooms/{room}"))["moves"] == ["e5", "e6"]
