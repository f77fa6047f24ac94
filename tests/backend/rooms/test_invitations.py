from functools import partial

import pytest

from backend.codes import read_code
from backend.wire.events import State
from backend.wire.rooms import Reason, Status
from engine.rules import Side
from tests.backend.clients import eventually, ok, refusal, together


def test_an_invitation_shows_itself_and_leads_to_a_game(site):
    host = site.guest()
    room = host.open_room(size=10, side="o", clock={"per_move": 30}, spectators=False)
    hosting = host.enter(room)
    hosting.send("configure", shared_chat=True)
    hosting.say("private")
    seen = site.stranger.look(room)
    assert (seen.host.name, seen.size, seen.may.join) == (host.name, 10, True)
    assert (seen.code, seen.chat) == (None, ())
    guest = site.guest()
    joined = ok(guest.join(room), State)
    assert (joined.may.side, joined.may.move) == (Side.X, True)
    assert hosting.settled().status is Status.PLAYING
    assert ok(guest.join(room))["seq"] == ok(host.join(room))["seq"] == joined.seq
    assert refusal(site.stranger.get(f"/rooms/{room}")) == "no_spectators"


def test_a_code_forgives_case_and_spaces(site):
    host = site.guest()
    room = host.open_room()
    typed = " ".join(host.look(room).code.lower())
    assert ok(site.stranger.post("/codes", code=typed)) == {"id": room}
    assert refusal(site.stranger.post("/codes", code=typed[:-1])) == "no_such_room"
    assert read_code("oＩl-x") == "011X"


def test_one_of_those_who_take_the_last_seat_at_once_gets_it(site):
    room = site.guest().open_room()
    rivals = [site.guest() for _ in range(6)]
    answers = together(*(partial(rival.join, room) for rival in rivals))
    assert [refusal(answer) for answer in answers if answer.is_error] == ["room_full"] * 5
    (winner,) = (rival for rival, answer in zip(rivals, answers, strict=True) if answer.is_success)
    assert site.stranger.look(room).seats[1].user.id == winner.id


def test_a_spectator_who_takes_the_seat_gets_the_players_chat(site):
    host, guest = site.guest(), site.guest()
    room = host.open_room()
    host.enter(room).say("for my opponent")
    watching = guest.enter(room)
    before = watching.state
    ok(guest.join(room))
    for socket in (watching, guest.enter(room, before)):
        assert socket.chat() == ["for my opponent"]
        assert (socket.state.code, socket.state.watching) == (host.look(room).code, 0)


def test_rated_games_need_two_accounts_and_the_host_cannot_pick_a_side(site):
    host, opponent, guest = site.account(), site.account(), site.guest()
    assert refusal(guest.post("/rooms", rated=True)) == "account_needed"
    assert refusal(host.post("/rooms", rated=True, opponent=guest.name)) == "account_needed"
    assert refusal(guest.join(host.open_room(rated=True))) == "account_needed"
    eventually(lambda: site.game(host, opponent, rated=True, side="x").state.may.side is Side.O)


def test_only_the_host_cancels_a_room(site):
    host, guest = site.guest(), site.guest()
    room = host.open_room()
    assert refusal(guest.act(room, "close")) == "not_a_player"
    assert ok(host.act(room, "close"), State).reason is Reason.CANCELLED
    assert refusal(guest.join(room)) == "room_closed"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"size": 19}, "bad_size"),
        ({"size": "15"}, "malformed"),
        ({"side": "white"}, "malformed"),
        ({"clock": {"seconds": -1}}, "bad_clock"),
        ({"clock": {"minutes": 5}}, "malformed"),
        ({"opponent": "no one at all"}, "no_such_user"),
    ],
)
def test_bad_settings_make_no_room(site, settings, code):
    host = site.guest()
    assert refusal(host.post("/rooms", **settings)) == code
    assert host.home().settled().rooms == ()
