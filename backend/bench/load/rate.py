"""The most moves in a second: each is answered at once, at the site and at the relay."""

import asyncio
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from backend.bench.load.clients import PATIENCE
from backend.bench.load.games import Crowd, Game
from backend.bench.load.servers import Server

# The two take turns, so that a change in the machine's speed falls on both.
ROUNDS = 5


@dataclass
class Rate:
    """`busy` is the servers' processor time, and `client_busy` this process's."""

    moves: int = 0
    seconds: float = 0
    busy: float = 0
    client_busy: float = 0

    @property
    def per_second(self) -> float:
        return self.moves / self.seconds


async def measure(
    servers: list[Server], relay: Server, *, games: int, plies: int
) -> tuple[Rate, Rate, Counter[str]]:
    """The site's rate, the relay's, and the errors."""
    with closing(Crowd(servers)) as crowd, closing(Crowd([relay])) as bare:
        stored = await crowd.begin_games(games)
        await crowd.seat(stored)
        relayed = await bare.join_relay(games)
        rates = Rate(), Rate()
        for until in sorted({plies * (done + 1) // ROUNDS for done in range(ROUNDS)} - {0}):
            await _race(crowd, stored, until, rates[0])
            await _race(bare, relayed, until, rates[1])
        await crowd.expect(crowd.clients, plies)
        await crowd.check_stored(stored, plies)
        return *rates, crowd.errors + bare.errors


async def _race(crowd: Crowd, games: list[Game], until: int, rate: Rate) -> None:
    playing, over = len(games), asyncio.Event()

    def answer(game: Game, side: int, ply: int) -> None:
        nonlocal playing
        if ply % 2 == side:
            return
        rate.moves += 1
        if game.made < until:
            game.move()
        elif not (playing := playing - 1):
            over.set()

    began, busy, own = time.monotonic(), crowd.busy_seconds, time.process_time()
    for game in games:
        for side, player in enumerate(game.players):
            player.on_move = partial(answer, game, side)
        game.move()
    await asyncio.wait_for(over.wait(), 5 * PATIENCE)
    rate.seconds += time.monotonic() - began
    rate.busy += crowd.busy_seconds - busy
    rate.client_busy += time.process_time() - own
