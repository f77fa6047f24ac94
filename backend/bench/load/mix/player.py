"""Someone who plays rated games one after another, by a rematch or by a seek in the lobby."""

import asyncio
import random
import time
from collections.abc import Callable

import msgspec

from backend.bench.load.mix.onlookers import home_greeting, open_lobby
from backend.bench.load.mix.page_requests import PageRequests
from backend.bench.load.mix.page_socket import URGENT, USUAL, PageSocket
from backend.bench.load.mix.population import Account
from backend.bench.load.mix.scene import Scene
from backend.bench.load.mix.scripts import script_of
from backend.codes import new_id
from backend.wire.chat import Say
from backend.wire.events import Event, FromRoom, Moved, State, Updated
from backend.wire.lobby import FromHome, Home, HomeChanges, Seek
from backend.wire.rooms import Act, Action, Move, Offer, Reason, Seat, Status
from backend.wire.sockets import Hello, Ping
from backend.wire.voice import FromCall
from engine.rules import Side

_CHAT_SHARE = 1 / 20
# In pauses between moves. At 4 s each, a player's network fails once in ten minutes.
_DROPS_EVERY = 150
_AWAITS_REMATCH = 5
_FROM_ROOM = msgspec.json.Decoder(FromRoom | FromCall)
_FROM_HOME = msgspec.json.Decoder(FromHome)


class Player:
    """They keep their home open, and beside it a room or the lobby."""

    def __init__(self, scene: Scene, account: Account, terms: Seek, room: str) -> None:
        self._scene, self._account, self._terms = scene, account, terms
        self._origin = scene.new_origin()
        self._requests = PageRequests(scene, self._origin, account)
        self._plan: asyncio.TimerHandle | None = None
        # As in the page, a seek is sent again only until the server has confirmed it.
        self._must_seek = False
        self.home = PageSocket(
            scene,
            self._origin,
            "/ws/me",
            USUAL,
            lambda: home_greeting(account.token),
            self._hear_home,
            self._seek,
        )
        self._enter(room)
        self._drop_some_time()

    def _enter(self, room: str) -> None:
        self._room: str | None = room
        self._must_seek = False
        self._seq: int | None = None
        self._game, self._ply, self._is_x, self._is_playing = "", 0, False, False
        # It is sent again on a new connection, until the game has gone on.
        self._unanswered: Move | Act | None = None
        self.screen = PageSocket(
            self._scene,
            self._origin,
            f"/ws/rooms/{room}",
            USUAL,
            self._greet,
            self._hear_room,
            self._send_again,
        )

    def _greet(self) -> list[msgspec.Struct]:
        return [Hello(self._account.token, self._seq)]

    def _send_again(self) -> None:
        if self._unanswered:
            self.screen.send(self._unanswered)

    def _hear_home(self, raw: bytes) -> None:
        if self._room:
            return
        if not isinstance(home := _FROM_HOME.decode(raw), Home | HomeChanges):
            return
        self._must_seek &= not isinstance(home.seek, Seek)
        if home.rooms:
            self.screen.close()
            self._scene.done["pairings"] += 1
            self._enter(home.rooms[0].id)

    def _hear_room(self, raw: bytes) -> None:
        news = _FROM_ROOM.decode(raw)
        if isinstance(news, State):
            self._seq = news.seq
            if (news.game, len(news.moves)) != (self._game, self._ply):
                self._begin(news.game or "", news.seats, len(news.moves))
            if news.status is Status.FINISHED and self._is_playing:
                self._end(news.reason, news.seats)
        elif isinstance(news, Event):
            if news.seq - 1 != self._seq:
                self._scene.errors["event out of order"] += 1
            self._seq = news.seq
            if isinstance(news, Moved):
                self._see_move(news)
            if isinstance(news, Moved | Updated):
                self._see_changes(news)

    def _see_move(self, moved: Moved) -> None:
        scene = self._scene
        if moved.ply != self._ply or moved.point != script_of(self._game).moves[moved.ply]:
            scene.errors["wrong move"] += 1
        self._reach(moved.ply + 1)
        if not self._has_turn:
            scene.done["moves"] += 1
            return
        due, now = scene.due.pop((self._game, moved.ply), None), time.monotonic()
        if self._room in scene.playing:
            scene.playing[self._room] = now
        # A move that waited for this player to connect says nothing of the server's speed.
        if due and (self.screen.since or now) < due:
            scene.delays.append(now - due)
        self._next(1, self._move)

    def _see_changes(self, event: Moved | Updated) -> None:
        changes = event.changes
        if changes.game and changes.seats:
            self._scene.done["rematches"] += self._is_x
            self._begin(changes.game, changes.seats, 0)
        elif changes.status is Status.FINISHED:
            self._end(changes.reason or None, changes.seats or ())
        elif Offer(Action.REMATCH, Side.X) in (changes.offers or ()) and not self._is_x:
            self._next(0.5, self._ask_rematch)

    @property
    def _has_turn(self) -> bool:
        return self._is_x == (self._ply % 2 == 0)

    def _reach(self, ply: int) -> None:
        assert self._room
        self._ply, self._unanswered = ply, None
        self._scene.heard[self._room] = self._game, ply

    def _begin(self, game: str, seats: tuple[Seat, ...], ply: int) -> None:
        assert self._room
        self._game, self._is_playing = game, True
        self._is_x = any(one.user.id == self._account.id and one.side is Side.X for one in seats)
        self._reach(ply)
        self._scene.playing[self._room] = time.monotonic()
        self.screen.ping_after(URGENT)
        self._next(random.random(), self._move)

    def _move(self, due: float) -> None:
        if not (self._is_playing and self._has_turn):
            return
        scene, moves = self._scene, script_of(self._game).moves
        if self._ply == len(moves):
            self._unanswered = Act(Action.RESIGN)
        else:
            self._unanswered = Move(self._ply, moves[self._ply], self._game, scene.pause)
        if self.screen.send(self._unanswered):
            scene.due[self._game, self._ply] = due
        if random.random() < _CHAT_SHARE:
            scene.later(random.random(), self._chat)

    def _chat(self) -> None:
        if self._room:
            self._scene.done["chat messages"] += self.screen.send(Say("Hay quá!", id=new_id()))

    def _end(self, reason: Reason | None, seats: tuple[Seat, ...]) -> None:
        scene = self._scene
        self._is_playing, self._unanswered = False, None
        self.screen.ping_after(USUAL)
        scene.playing.pop(self._room or "", None)
        if not scene.is_over:
            scene.start(self._requests.sync_game)
        if self._is_x:
            scene.done["games ended"] += 1
            if reason not in (Reason.LINE, Reason.RESIGNED):
                scene.errors[f"game ended by {reason and reason.value}"] += 1
            elif any(seat.rating_change is None for seat in seats):
                scene.errors["game not rated"] += 1
        if not script_of(self._game).rematch:
            self._next(random.uniform(0.5, 1.5), self._go_to_lobby)
        elif self._is_x:
            self._next(random.uniform(0.5, 1), self._ask_rematch)
        else:
            self._next(_AWAITS_REMATCH, self._go_to_lobby)

    def _ask_rematch(self, _due: float) -> None:
        self.screen.send(Act(Action.REMATCH))
        self._next(_AWAITS_REMATCH, self._go_to_lobby)

    def _go_to_lobby(self, _due: float) -> None:
        self.screen.close()
        self._room, self._must_seek = None, True
        self.screen = open_lobby(self._scene, self._origin, self._account.token)
        self._scene.start(self._requests.enter_lobby)
        self._seek()

    def _seek(self) -> None:
        if self._must_seek:
            self._scene.done["seeks"] += self.home.send(self._terms) and self.home.send(Ping())

    def _next(self, pauses: float, step: Callable[[float], None]) -> None:
        """In place of whatever they meant to do next. `step` is told when it was due."""
        if self._plan:
            self._plan.cancel()
        due = time.monotonic() + pauses * self._scene.pause
        self._plan = self._scene.later(pauses, lambda: step(due))

    def _drop_some_time(self) -> None:
        def drop() -> None:
            # Or there would never be a moment when everyone is back.
            if not self._scene.is_stormy:
                self._scene.done["reconnections"] += 1
                self.home.drop()
                self.screen.drop()
            self._drop_some_time()

        self._scene.later(random.expovariate(1 / _DROPS_EVERY), drop)
