"""What a look at the standings costs, in a small arena and in a large one."""

import asyncio
from itertools import cycle
from typing import Any, NamedTuple

import msgspec

from backend.bench.load.clients import PATIENCE, call, for_each
from backend.bench.load.games import MOVES
from backend.bench.load.servers import Server
from backend.bench.tournaments.field import ARENA, Field, gathered

# The sizes take turns, so that a change in the machine's speed falls on both.
TURNS = 5
LOOKS_PER_CHANGE = 5


class Cost(NamedTuple):
    bytes: float
    busy_seconds: float


async def measure(server: Server, sizes: tuple[int, int]) -> list[Cost]:
    """Players look in turn, each with their own row, and the standings keep changing.

    The cost of those changes is included.
    """
    fields = [await _in_play(server, size) for size in sizes]
    looks = max(LOOKS_PER_CHANGE, sizes[1] // TURNS)
    sent, busy = [0, 0], [0.0, 0.0]
    viewers = [cycle(field.tokens.values()) for field in fields]
    for index in (0, 1) * TURNS:
        field, before = fields[index], server.busy_seconds
        for number in range(looks):
            route = f"GET {field.path}"
            token = next(viewers[index])
            if number % LOOKS_PER_CHANGE == 0:
                await call(server.port, f"POST {field.path}/pause", token)
                route = f"POST {field.path}/join"
            sent[index] += len(msgspec.json.encode(await call(server.port, route, token)))
        busy[index] += server.busy_seconds - before
    return [Cost(sent[index] / (TURNS * looks), busy[index] / (TURNS * looks)) for index in (0, 1)]


async def _in_play(server: Server, players: int) -> Field:
    """With a move from each, so that no game ends while the other arena is measured."""
    field = await gathered(server, ARENA, players)
    await field.start()
    async with asyncio.timeout(PATIENCE):
        while (await call(server.port, f"GET {field.path}"))["ongoing"] < players // 2:
            await asyncio.sleep(0.2)

    async def begin(game: Any) -> None:
        for ply, side in enumerate("xo"):
            token, move = field.tokens[game[side]["id"]], {"ply": ply, "point": MOVES[ply]}
            await call(server.port, f"POST /api/rooms/{game['room']}/moves", token, move)

    await for_each(await field.games_in_play(), begin)
    return field
