"""Rated games between clients that behave as the page does, and a check of what they were told."""

import random
import socket
import threading
import time
from collections import Counter
from contextlib import suppress

import msgspec
from msgspec.structs import replace
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from backend.wire.chat import Said, Say
from backend.wire.events import Event, Moved, State, apply
from backend.wire.rooms import Act, Action, Move, Reason
from backend.wire.sockets import Error, Hello
from tests.backend.clients import IN_ROOM, PATIENCE, eventually

PLIES = 14
POINTS = [f"{column}{row}" for column in "acegikmo" for row in range(1, 16, 2)]


class Client(threading.Thread):
    """It comes back to any node after a random wait, and sends again what was not acknowledged.

    Its moves are drawn at random, so one that is lost would not be made the same again.
    """

    def __init__(self, crowd, user, room, seed):
        super().__init__(daemon=True)
        self.crowd, self.user, self.room = crowd, user, room
        self.state = self.connection = self.failure = None
        self.told_moves, self.told_chat, self.told_results = set(), set(), set()
        self.connections, self.refusals = 0, Counter()
        self._random, self._chosen = random.Random(seed), {}
        self._node = seed

    def run(self):
        try:
            while not self.crowd.dispersed:
                with suppress(OSError, WebSocketException):
                    self._visit(self.crowd.sites[self._node % len(self.crowd.sites)].server)
                self._node = self._random.randrange(100)
                time.sleep(self._random.uniform(0.1, 0.8))
        except Exception as error:
            self.failure = error

    def cut(self):
        with suppress(OSError):
            self.connection.socket.shutdown(socket.SHUT_RDWR)

    def _visit(self, server):
        url = f"ws://127.0.0.1:{server.port}/ws/rooms/{self.room}"
        with connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=0.1) as self.connection:
            self.connections += 1
            self._send(Hello(self.user.token, self.state and self.state.seq))
            sent = set()
            while not self.crowd.dispersed:
                for message in set(self._wishes()) - sent:
                    self._send(message)
                    sent.add(message)
                with suppress(TimeoutError):
                    self._hear(msgspec.json.decode(self.connection.recv(0.1), type=IN_ROOM))

    def _send(self, message):
        self.connection.send(msgspec.json.encode(message).decode())

    def _wishes(self):
        state = self.state
        if not (state and state.may.move) or (ply := len(state.moves)) >= self.crowd.limit:
            return []
        if ply == PLIES:
            return [Act(Action.RESIGN)]
        free = [point for point in POINTS if point not in state.moves]
        point = self._chosen.setdefault(ply, self._random.choice(free))
        remark = [Say(f"about ply {ply}", None, str(ply))] if ply % 5 == 0 else []
        return [Move(ply, point, state.game), *remark]

    def _hear(self, message):
        if isinstance(message, Error):
            self.refusals[message.error.value] += 1
        elif isinstance(message, State | Event):
            assert not self.state or message.seq >= self.state.seq, "the room went back"
            assert not isinstance(message, Moved) or message.ply == len(self.state.moves)
            self.state = state = apply(self.state, message)
            for ply in range(len(state.moves)):
                self._chosen.pop(ply, None)
            self.told_moves |= set(enumerate(state.moves))
            self.told_chat |= set(state.chat)
            if state.result:
                changes = tuple(seat.rating_change for seat in state.seats)
                self.told_results.add((state.result, changes))


class Crowd:
    """Each game has its two players, who begin on different nodes, and a spectator."""

    def __init__(self, *sites, games=3):
        self.sites, self.limit, self.dispersed = sites, 0, False
        self.games = [sites[0].game(rated=True, clock={"seconds": 3600}) for _ in range(games)]
        seats = [
            (user, game.room)
            for game in self.games
            for user in (game.host, game.opponent, sites[0].stranger)
        ]
        self.clients = [Client(self, *seat, seed) for seed, seat in enumerate(seats)]

    def __enter__(self):
        """Leaves the games in full flow, with their second half held back."""
        for client in self.clients:
            client.start()
        self.play_to(2)
        self.limit = PLIES // 2
        self.wait(lambda clients: any(len(client.state.moves) > 2 for client in clients))
        return self

    def __exit__(self, *_):
        self.dispersed = True
        for client in self.clients:
            client.join(PATIENCE)

    def wait(self, holds):
        def look():
            for client in self.clients:
                if client.failure:
                    raise client.failure
            return holds(self.clients)

        eventually(look, patience=3 * PATIENCE)

    def play_to(self, ply):
        self.limit = ply
        self.wait(lambda clients: all(one.state and len(one.state.moves) >= ply for one in clients))

    def cut_all(self):
        before = {client: client.connections for client in self.clients}
        for client in self.clients:
            client.cut()
        return lambda clients: all(client.connections > before[client] for client in clients)

    def finish(self):
        self.limit = PLIES + 1
        self.wait(lambda clients: all(client.state.result for client in clients))
        for site in self.sites:
            eventually(lambda site=site: site.health() == "ok")
        for game in self.games:
            self._settle(game)
        self.check()

    def check(self):
        for game in self.games:
            stored = game.state
            assert (len(stored.moves), stored.reason) == (PLIES, Reason.RESIGNED)
            outcome = stored.result, tuple(seat.rating_change for seat in stored.seats)
            for client in self._in(game):
                assert client.told_moves == set(enumerate(stored.moves))
                assert client.told_results == {outcome}
                assert client.told_chat == set(client.user.look(game.room).chat)
                assert set(client.refusals) <= {"unavailable", "not_allowed"}
            self._check_records(stored)

    def _in(self, game):
        return [client for client in self.clients if client.room == game.room]

    def _settle(self, game):
        """Everyone comes to hold the stored state, and no socket that has gone is still counted."""

        def agrees(client):
            return replace(client.state, at=0) == replace(client.user.look(game.room), at=0)

        def visits():
            return self.sites[0].sql("SELECT 1 FROM visit WHERE room = ?", game.room)

        self.wait(lambda _: len(visits()) == 3 and all(map(agrees, self._in(game))))

    def _check_records(self, stored):
        sql = self.sites[0].sql
        rows = sql("SELECT body FROM event WHERE room = ? ORDER BY seq", stored.id)
        events = [msgspec.json.decode(body, type=Event) for (body,) in rows]
        assert [event.seq for event in events] == list(range(1, len(events) + 1))
        assert tuple(event.point for event in events if isinstance(event, Moved)) == stored.moves
        said = [event.id for event in events if isinstance(event, Said)]
        assert len(said) == len(set(said))
        filed = sql("SELECT moves, result FROM game WHERE id = ?", stored.game)
        assert filed == [(" ".join(stored.moves), stored.result.value)]
        for seat in stored.seats:
            change = 20 if seat.side is stored.result.winner else -20
            person = seat.user.id
            assert sql("SELECT rating_change FROM part WHERE person = ?", person) == [(change,)]
            rating = sql("SELECT points, games FROM rating WHERE person = ?", person)
            assert rating == [(1500 + change, 1)]
