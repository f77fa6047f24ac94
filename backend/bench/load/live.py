"""Many games at a human pace, and a crowd that watches one of them."""

import asyncio
import math
import random
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from backend.bench.load.clients import PATIENCE
from backend.bench.load.games import Client, Crowd, Game
from backend.bench.load.servers import Server


@dataclass(frozen=True)
class Live:
    """The delays are in seconds, shortest first. `busy` is in cores."""

    to_opponent: list[float]
    to_spectators: list[float]
    errors: Counter[str]
    busy: float


def percentile(delays: list[float], share: float) -> float:
    return delays[math.ceil(share * len(delays)) - 1]


async def measure(
    servers: list[Server], *, games: int, spectators: int, plies: int, pause: float, homes: bool
) -> Live:
    """A move is timed from when it was due, so a client or a server that is behind cannot hide."""
    with closing(Crowd(servers)) as crowd:
        begun = await crowd.begin_games(games)
        await crowd.seat(begun)
        if homes:
            await crowd.open_homes(begun)
        watchers = await crowd.watch(begun[0], spectators)

        to_opponent: list[float] = []
        to_spectators: list[float] = []
        start, draw = time.monotonic() + pause / 4, random.Random(0)
        firsts = [start + draw.uniform(0, pause) for _ in begun]
        for game, first in zip(begun, firsts, strict=True):
            _Player(game, 0, first, pause, plies, to_opponent).move_when_due()
            _Player(game, 1, first, pause, plies, to_opponent)
        for watcher in watchers:
            _time_moves(watcher, firsts[0], pause, to_spectators)

        await asyncio.sleep(start - time.monotonic())
        busy = crowd.busy_seconds
        await asyncio.sleep(plies * pause)
        busy = (crowd.busy_seconds - busy) / (time.monotonic() - start)
        everyone = [*watchers, *(player for game in begun for player in game.players)]
        await crowd.expect(everyone, plies)
        await crowd.check_stored(begun, plies)
        return Live(sorted(to_opponent), sorted(to_spectators), crowd.errors, busy)


async def relay_cost(relay: Server, *, games: int, plies: int, pause: float) -> float:
    """The relay's processor time for a move, at this pace."""
    with closing(Crowd([relay])) as crowd:
        begun = await crowd.join_relay(games)
        start, busy = time.monotonic(), crowd.busy_seconds
        delays: list[float] = []
        for game in begun:
            first = start + random.uniform(0, pause)
            _Player(game, 0, first, pause, plies, delays).move_when_due()
            _Player(game, 1, first, pause, plies, delays)
        async with asyncio.timeout(plies * pause + PATIENCE):
            while len(delays) < games * plies:
                await asyncio.sleep(0.05)
        return (crowd.busy_seconds - busy) / len(delays)


@dataclass
class _Player:
    game: Game
    side: int
    first: float
    pause: float
    plies: int
    delays: list[float]

    def __post_init__(self) -> None:
        self.game.players[self.side].on_move = self._hear

    def move_when_due(self) -> None:
        if self.game.made < self.plies:
            due = self.first + self.game.made * self.pause
            asyncio.get_running_loop().call_later(due - time.monotonic(), self.game.move)

    def _hear(self, ply: int) -> None:
        if ply % 2 != self.side:
            self.delays.append(time.monotonic() - self.first - ply * self.pause)
            self.move_when_due()


def _time_moves(watcher: Client, first: float, pause: float, delays: list[float]) -> None:
    watcher.on_move = lambda ply: delays.append(time.monotonic() - first - ply * pause)
