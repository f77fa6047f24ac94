"""Games between guests, who check every move that they are sent."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from backend.bench.load.clients import Link, call, for_each
from backend.bench.load.servers import Server
from backend.wire.clocks import SECONDS_MAX, TimeControl
from backend.wire.rooms import Move, NewRoom
from backend.wire.sockets import Hello, Ping
from engine.rules import DEFAULT_SIZE, Point

_LATE_AFTER = 10
TERMS = NewRoom(side="x", clock=TimeControl(seconds=SECONDS_MAX), listed=True)


def _endless_game() -> list[str]:
    """Each side keeps to its own squares of a pattern that has no three in a row."""
    points = [Point(col, row) for col in range(DEFAULT_SIZE) for row in range(DEFAULT_SIZE)]
    random.Random(0).shuffle(points)
    x, o = ([one for one in points if (one.col // 2 + one.row) % 2 == side] for side in (0, 1))
    return [str(point) for pair in zip(x, o, strict=False) for point in pair]


MOVES = _endless_game()


class _Message(msgspec.Struct):
    type: str
    ply: int = -1
    point: str = ""
    error: str = ""


_MESSAGES = msgspec.json.Decoder(_Message)


class Client:
    """One socket. `seen` counts the moves that it has had, and `on_move` is told each one's ply."""

    def __init__(self, errors: Counter[str]) -> None:
        self.link = Link(self.hear)
        self.seen = self.received = 0
        self.on_move: Callable[[int], None] = lambda _: None
        self._errors = errors
        self._answered = asyncio.Event()

    async def greet(self, server: Server, path: str, token: str | None) -> None:
        await self.link.open(server.port, path)
        self.link.send(Hello(token, changes=path == "/ws/me"))
        await self._answered.wait()

    def ping_when_quiet(self, seconds: float) -> None:
        def check(received: int) -> None:
            if received == self.received:
                self.link.send(Ping())
            # After the answer, which is no news.
            loop.call_later(1, lambda: loop.call_later(seconds - 1, check, self.received))

        loop = asyncio.get_running_loop()
        loop.call_later(random.uniform(0, seconds), check, self.received)

    def hear(self, raw: bytes | None) -> None:
        self._answered.set()
        self.received += len(raw or b"")
        message = _MESSAGES.decode(raw) if raw else _Message("error", error="socket closed")
        if message.type == "error":
            self._errors[message.error] += 1
        elif message.type == "move":
            if message.ply < self.seen or message.point != MOVES[message.ply]:
                self._errors["wrong move"] += 1
            self.seen += 1
            self.on_move(message.ply)


@dataclass
class Game:
    """`tokens` and `players` are X's, then O's."""

    room: str
    tokens: list[str]
    players: list[Client] = field(default_factory=list)
    made: int = 0

    @property
    def path(self) -> str:
        return f"/ws/rooms/{self.room}"

    def move(self) -> None:
        ply, self.made = self.made, self.made + 1
        self.players[ply % 2].link.send(Move(ply, MOVES[ply], thought=0.0))


class Crowd:
    """Clients go to the servers in turn, so with two, each game's players are apart."""

    def __init__(self, servers: list[Server]) -> None:
        self.servers = servers
        self.errors: Counter[str] = Counter()
        self.clients: list[Client] = []

    @property
    def busy_seconds(self) -> float:
        return sum(server.busy_seconds for server in self.servers)

    def close(self) -> None:
        for client in self.clients:
            client.link.close()

    def new_client(self) -> Client:
        self.clients.append(Client(self.errors))
        return self.clients[-1]

    async def begin_games(self, count: int) -> list[Game]:
        async def begin(number: int) -> Game:
            port = self._server(number).port
            guests = [{"name": f"{side} {number}"} for side in "xo"]
            x, o = [(await call(port, "POST /api/guests", body=one))["token"] for one in guests]
            room = (await call(port, "POST /api/rooms", x, TERMS))["id"]
            await call(port, f"POST /api/rooms/{room}/join", o)
            return Game(room, [x, o])

        return await for_each(range(count), begin)

    async def join_relay(self, count: int) -> list[Game]:
        async def join(number: int) -> Game:
            game = Game(str(number), [], [self.new_client(), self.new_client()])
            for player in game.players:
                await player.link.open(self.servers[0].port, game.path)
            return game

        return await for_each(range(count), join)

    async def seat(self, games: list[Game]) -> None:
        async def enter(game: Game) -> None:
            for side, token in enumerate(game.tokens):
                game.players.append(await self.connect(side, game.path, token))

        await for_each(games, enter)

    async def open_homes(self, games: list[Game]) -> None:
        async def enter(game: Game) -> None:
            for side, token in enumerate(game.tokens):
                await self.connect(side, "/ws/me", token)

        await for_each(games, enter)

    async def watch(self, game: Game, count: int) -> list[Client]:
        return await for_each(range(count), lambda number: self.connect(number, game.path, None))

    async def expect(self, clients: list[Client], plies: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LATE_AFTER):
                while any(client.seen < plies for client in clients):
                    await asyncio.sleep(0.05)
        if missing := sum(plies - client.seen for client in clients):
            self.errors["move not delivered"] += missing

    async def check_stored(self, games: list[Game], plies: int) -> None:
        async def compare(game: Game) -> None:
            stored = await call(self.servers[0].port, f"GET /api/rooms/{game.room}")
            if stored["moves"] != MOVES[:plies]:
                self.errors["game not stored"] += 1

        await for_each(games, compare)

    def _server(self, number: int) -> Server:
        return self.servers[number % len(self.servers)]

    async def connect(self, number: int, path: str, token: str | None) -> Client:
        client = self.new_client()
        await client.greet(self._server(number), path, token)
        return client
