"""An arena in full flow. Players go between the standings and their boards, as the page does."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field

import msgspec

from backend.bench.load.clients import Link, call, for_each
from backend.bench.load.games import MOVES, Client
from backend.bench.load.servers import Server
from backend.bench.tournaments.field import ARENA, Field, gathered
from backend.wire.rooms import Act, Action, Move
from backend.wire.sockets import Hello
from backend.wire.tournaments import Watch

# One onlooker for this many players stays on the standings. The first has the wall of boards.
PLAYERS_PER_ONLOOKER = 10
_LATE_AFTER = 10


class _Row(msgspec.Struct):
    room: str | None = None


class _News(msgspec.Struct):
    """What a player needs of a message on the tournament's socket."""

    room: str | None = None
    me: _Row | None = None
    error: str = ""


class _Rights(msgspec.Struct):
    side: str


class _State(msgspec.Struct):
    may: _Rights


_NEWS = msgspec.json.Decoder(_News)


@dataclass
class Flow:
    """The delays from a move to the opponent are in seconds. `busy` is in cores."""

    delays: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    finished: int = 0
    busy: float = 0.0


class _Seat(Client):
    side = ""

    def hear(self, raw: bytes | None) -> None:
        if raw and not self.side and b'"may"' in raw:
            self.side = msgspec.json.decode(raw, type=_State).may.side
        super().hear(raw)


class _Arena:
    def __init__(self, servers: list[Server], entrants: Field, pause: float, plies: int) -> None:
        self.flow = Flow()
        self.links: set[Link] = set()
        self._servers, self._field, self._pause, self._plies = servers, entrants, pause, plies
        self._random = random.Random(0)
        self._first_come: dict[str, tuple[_Seat, asyncio.Event]] = {}

    async def watch(
        self, token: str | None, last_room: str | None = None
    ) -> tuple[Link, asyncio.Future[str]]:
        """The socket, and the player's next room."""
        paired: asyncio.Future[str] = asyncio.get_running_loop().create_future()

        def hear(raw: bytes | None) -> None:
            news = _NEWS.decode(raw) if raw else _News(error="socket closed")
            room = news.room or (news.me and news.me.room)
            if news.error:
                self.flow.errors[news.error] += 1
            elif room and room != last_room and not paired.done():
                paired.set_result(room)

        link = Link(hear)
        self.links.add(link)
        await link.open(self._random.choice(self._servers).port, f"/ws/tournament/{self._field.id}")
        link.send(Hello(token))
        return link, paired

    async def take_part(self, token: str, link: Link, paired: asyncio.Future[str]) -> None:
        while True:
            room, seat = await paired, _Seat(self.flow.errors)
            link.close()
            self.links.add(seat.link)
            await seat.greet(self._random.choice(self._servers), f"/ws/rooms/{room}", token)
            if room in self._first_come:
                other, over = self._first_come.pop(room)
                await self._play(sorted((seat, other), key=lambda one: one.side != "x"))
                over.set()
            else:
                self._first_come[room] = seat, (over := asyncio.Event())
                await over.wait()
            seat.link.close()
            link, paired = await self.watch(token, room)

    async def _play(self, seats: list[_Seat]) -> None:
        """A move is timed from when it was due, so a client that is behind cannot hide it."""
        due = time.monotonic() + self._random.uniform(0, self._pause)
        for ply in range(self._random.randint(2, max(2, min(2 * self._plies, len(MOVES))))):
            await asyncio.sleep(due - time.monotonic())
            await self._move(seats[ply % 2], seats[1 - ply % 2], ply)
            self.flow.delays.append(time.monotonic() - due)
            due += self._pause
        self._random.choice(seats).link.send(Act(Action.RESIGN))
        # They look at the result.
        await asyncio.sleep(self._pause / 2)
        self.flow.finished += 1

    async def _move(self, mover: _Seat, opponent: _Seat, ply: int) -> None:
        heard = asyncio.Event()
        opponent.on_move = lambda made: heard.set() if made == ply else None
        mover.link.send(Move(ply, MOVES[ply], thought=0.0))
        try:
            async with asyncio.timeout(_LATE_AFTER):
                await heard.wait()
        except TimeoutError:
            self.flow.errors["move not delivered"] += 1


async def measure(
    servers: list[Server], players: int, *, seconds: float, pause: float, plies: int
) -> Flow:
    """From the start, when all are to be paired. Games last `plies` moves on average."""
    entrants = await gathered(servers[0], ARENA, players)
    arena, tokens = _Arena(servers, entrants, pause, plies), list(entrants.tokens.values())
    tasks: list[asyncio.Task[None]] = []
    try:
        onlookers = await for_each([None] * (players // PLAYERS_PER_ONLOOKER + 1), arena.watch)
        onlookers[0][0].send(Watch(wall=True))
        for token, waiting in zip(tokens, await for_each(tokens, arena.watch), strict=True):
            tasks.append(asyncio.create_task(arena.take_part(token, *waiting)))
        began, busy = time.monotonic(), sum(server.busy_seconds for server in servers)
        await entrants.start()
        failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in failed:
            task.result()
        busy = sum(server.busy_seconds for server in servers) - busy
        arena.flow.busy = busy / (time.monotonic() - began)
        finished = arena.flow.finished
        view = await call(entrants.port, f"GET {entrants.path}")
        if missing := max(0, finished - view["games_count"] + view["ongoing"]):
            arena.flow.errors["game not counted"] += missing
        return arena.flow
    finally:
        for task in tasks:
            task.cancel()
        for link in arena.links:
            link.close()
