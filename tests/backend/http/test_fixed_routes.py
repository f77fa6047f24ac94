"""The fixed routes on a server with no settings, for a client with only the standard library."""

import json
from http.client import HTTPConnection
from urllib.parse import quote

import pytest

from tests.backend.clients import PASSWORD, PATIENCE, X_WINS
from tests.server import Server


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """Sends no Content-Type, and gives the status's class with the answer."""

    def call(route, body=None, token=None):
        method, path = route.split(" ", 1)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        answer = connection.getresponse()
        text = answer.read()
        connection.close()
        return answer.status // 100, json.loads(text or "null")

    with Server(tmp_path_factory.mktemp("fixed") / "data") as server:
        yield call
        assert server.log == ""


def done(answer):
    assert answer[0] == 2, answer
    return answer[1]


def test_two_accounts_play_a_rated_game(call):
    names, tokens = ("ສົມ ສັກ", "Bích Ngọc"), []
    for name in names:
        made = done(call("POST /api/accounts", {"name": name, "password": PASSWORD}))
        again = done(call("POST /api/sessions", {"name": name, "password": PASSWORD}))
        assert (again["user"]["id"], again["user"]["name"]) == (made["user"]["id"], name)
        tokens.append(again["token"])
    wish = {"size": 15, "rated": True, "clock": {"seconds": 600, "increment": 5}}
    room = "/api/rooms/" + done(call("POST /api/rooms", wish, tokens[0]))["id"]
    done(call(f"POST {room}/join", {}, tokens[1]))

    # The server draws the sides, so the host learns theirs by trying.
    first = call(f"POST {room}/moves", {"ply": 0, "point": "h8"}, tokens[0])
    x = int(first == (4, {"error": "wrong_turn"}))
    for ply, point in enumerate(X_WINS):
        for _twice in range(2):
            done(call(f"POST {room}/moves", {"ply": ply, "point": point}, tokens[(x + ply) % 2]))
    state = done(call(f"GET {room}"))
    assert [state[key] for key in ("size", "moves", "result")] == [15, X_WINS, "x"]
    assert state["seq"] >= len(X_WINS)
    ratings = done(call(f"GET /api/users/{quote(names[x])}"))["ratings"]
    assert ratings == {"live": 1520, "correspondence": 1500, "puzzle": 1500}


@pytest.mark.parametrize("name", ["100%41", "a/b", "a+b?c#d", "me", "a.json", "a/../b", "/a/"])
def test_any_name_is_found_at_its_address(call, name):
    user = done(call("POST /api/guests", {"name": name}))["user"]
    found = done(call(f"GET /api/users/{quote(name, safe='')}"))
    assert (found["id"], found["name"]) == (user["id"], name)


def test_each_written_form_of_a_room_is_taken(call):
    token = done(call("POST /api/guests", {"name": "host"}))["token"]
    clocks = [None, {"seconds": 1, "increment": 0}, {"per_move": 2}, {"days": 14}]
    wishes = [{"side": side} for side in ("x", "o", "random")] + [{"clock": c} for c in clocks]
    for wish in wishes:
        room = done(call("POST /api/rooms", {"size": 20, "rated": False} | wish, token))["id"]
        state = done(call(f"GET /api/rooms/{room}"))
        assert [state[key] for key in ("size", "moves", "result")] == [20, [], None]


def test_health_and_the_push_key_need_no_token(call):
    done(call("GET /api/health"))
    # A point of P-256 is 65 bytes.
    assert len(done(call("GET /api/push/key"))["key"]) == 87
