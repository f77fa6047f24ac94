import socket
import threading
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

from backend.cluster.bus import BACKLOG
from backend.wire.chat import CHAT_MAX, Said
from backend.wire.events import Moved, State
from backend.wire.rooms import Reason
from backend.wire.sockets import Pong
from engine.rules import Side
from tests.backend.clients import eventually, ok, on_one_database, refusal, together

HOUR = {"seconds": 3600}


def test_a_move_made_while_away_appears_on_return_with_the_right_clocks(site):
    game = site.game(moves=["a1", "a3"], clock=HOUR)
    away = game.opponent.enter(game.room)
    away.close()
    site.server.skip(600)
    game.play("h8")
    site.server.skip(300)
    back = game.opponent.enter(game.room, away.state)
    assert not any(isinstance(message, State) for message in back.heard)
    now = back.heard[-2].now
    assert back.state.moves == ("a1", "a3", "h8")
    assert back.state.clocks == game.state.clocks
    assert [back.state.clocks.left(side, now) for side in Side] == pytest.approx([3000, 3300], 0.02)


@pytest.mark.parametrize("since", [-1, 10**6, 2**70])
def test_a_since_that_makes_no_sense_gets_a_state(site, since):
    game = site.game()
    assert isinstance(game.host.knock(game.room, replace(game.state, seq=since)).receive(), State)


def test_a_client_whose_events_are_gone_gets_a_state(site):
    game = site.game()
    before = game.state
    game.play("h8", "h9")
    site.sql("DELETE FROM event WHERE room = ? AND seq <= ?", game.room, before.seq + 1)
    assert game.host.knock(game.room, before).receive().moves == ("h8", "h9")


def test_a_move_sent_again_by_any_road_is_applied_once(site):
    game = site.game()
    watching, first = game.opponent.enter(game.room), game.host.enter(game.room)
    first.send("move", ply=0, point="h8")
    first.connection.socket.shutdown(socket.SHUT_RDWR)
    again = game.host.enter(game.room)
    again.send("move", ply=0, point="h8")
    for answer in together(*[partial(game.host.move, game.room, 0, "h8")] * 3):
        assert ok(answer)["moves"] == ["h8"]
    assert again.settled().moves == watching.settled().moves == ("h8",)
    assert sum(isinstance(message, Moved) for message in watching.heard) == 1


def test_two_tabs_are_one_player(site):
    game = site.game()
    tabs = [game.host.enter(game.room) for _ in range(2)]
    answers = together(*(partial(game.host.move, game.room, 0, point) for point in ("a1", "b1")))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert tabs[0].settled().moves == tabs[1].settled().moves == game.state.moves
    tabs[0].close()
    eventually(lambda: len(site.sql("SELECT 1 FROM visit WHERE room = ?", game.room)) == 1)
    assert (game.state.seats[0].away_since, game.state.watching) == (None, 0)


def test_a_move_that_races_the_flag_has_one_outcome(site):
    games = [site.game(moves=["h8", "h9"], clock={"per_move": 600}) for _ in range(8)]
    moves = [partial(game.host.move, game.room, 2, "a1") for game in games]
    first = moves[0]()
    *raced, _ = together(*moves[1:-1], partial(site.server.skip, 601))
    for game, answer in zip(games, [first, *raced, moves[-1]()], strict=True):
        state = game.state
        if answer.is_success:
            assert len(state.moves) == 3
            assert state.result is None or state.result.winner is Side.X
        else:
            assert refusal(answer) == "game_over"
            assert (len(state.moves), state.result.winner) == (2, Side.O)
            assert len(ok(game.host.get("/games", user=game.host.id))["games"]) == 1


def test_kill_9_loses_nothing_acknowledged_and_charges_no_one(own_site):
    site = own_site
    game = site.game(moves=["h8", "h9"], rated=True, clock=HOUR)
    x, o = game.players
    site.stranger.enter(game.room)
    playing = x.enter(game.room)
    site.server.skip(600)
    now = game.state.at
    eventually(lambda: site.sql("SELECT 1 FROM pulse WHERE at >= ?", now))
    other = site.game(moves=["a1"])

    def chatter():
        with suppress(ConnectionClosed):
            for number in range(90):
                playing.send("chat", text=str(number))

    talking = threading.Thread(target=chatter)
    talking.start()
    playing.until(lambda state: len(state.chat) >= 20)
    other.play("a2")
    site.server.kill()
    talking.join()
    with suppress(ConnectionClosed):
        playing.next(Pong)
    site.server.skip(86400)
    site.server.start()

    back = x.enter(game.room, playing.state).settled()
    assert back.chat[: len(playing.state.chat)] == playing.state.chat
    assert replace(back, at=0) == replace(x.look(game.room), at=0)
    assert (back.moves, back.result, back.watching) == (("h8", "h9"), None, 0)
    assert other.state.moves == ("a1", "a2")
    assert back.clocks.left(Side.X, back.at) == pytest.approx(3000, 0.02)
    assert refusal(x.act(game.room, "claim")) == "not_allowed"
    site.server.skip(3060)
    assert eventually(lambda: game.state.reason) is Reason.TIME
    assert o.profile()["ratings"]["live"] == 1520


@on_one_database
def test_a_spectator_who_stops_reading_holds_no_one_up_and_catches_up(site):
    game = site.game(shared_chat=True)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", site.server.port))
    watcher = site.guest()
    stalled = watcher.enter(game.room, sock=narrow, max_queue=1)
    hosting = game.host.enter(game.room)

    def talk(count, text):
        for _ in range(count):
            hosting.send("chat", text=text)
        hosting.settled()

    talk(100, "🐉" * CHAT_MAX)
    # Each of these sends the watcher a state of 200 KB, which soon fills every buffer on the way.
    for _ in range(40):
        ok(watcher.delete("/me/ignored/no-one"))
    talk(BACKLOG + 1, "more")
    game.play("h8", "h9")
    assert hosting.settled().moves == ("h8", "h9")

    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
    assert stalled.until(lambda state: len(state.moves) == 2).chat == hosting.state.chat
    assert (
        sum(isinstance(message, Said) and message.text == "more" for message in stalled.heard)
        < BACKLOG
    )
