"""How long a Swiss round takes, from the organiser's request until all its games have begun."""

import random
import time
from typing import Any, NamedTuple

from backend.bench.load.clients import call, for_each
from backend.bench.load.servers import Server
from backend.bench.tournaments.field import SWISS, gathered
from backend.errors import CommandError


class Round(NamedTuple):
    seconds: float
    busy_seconds: float


async def measure(server: Server, players: int) -> list[Round]:
    field, draw, rounds = await gathered(server, SWISS, players), random.Random(0), []

    async def resign(game: Any) -> None:
        loser = field.tokens[game[draw.choice("xo")]["id"]]
        route = f"POST /api/rooms/{game['room']}/actions"
        await call(server.port, route, loser, {"action": "resign"})

    for _ in range(SWISS.rounds or 0):
        began, busy = time.monotonic(), server.busy_seconds
        started = await field.start()
        rounds.append(Round(time.monotonic() - began, server.busy_seconds - busy))
        if started["ongoing"] != players // 2:
            raise CommandError("a round left players out")
        await for_each(await field.games_in_play(), resign)
    return rounds
