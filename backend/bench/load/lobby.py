"""What a crowd costs that only looks at the lobby, and seekers who suit no one."""

import asyncio
import random
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from backend.bench.load.clients import call, for_each
from backend.bench.load.games import Crowd
from backend.bench.load.servers import Server
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.database.opening import open_database
from backend.lobby import matching, pairing, terms
from backend.settings import ServerSettings
from backend.wire.clocks import TimeControl
from backend.wire.lobby import Seek, Unseek
from backend.wire.rooms import Settings

# As the page does, on a socket that has been quiet for so long.
_PINGS_AFTER = 60
_PASSES = 20


@dataclass(frozen=True)
class Visited:
    """In cores, without the visitors and with them. `received` is one's bytes in a second."""

    alone: float
    visited: float
    received: float
    errors: Counter[str]


async def measure_visitors(
    servers: list[Server], *, visitors: int, games: int, plies: int, pause: float, homes: bool
) -> Visited:
    """Games go on, and a seek comes or goes with each round of moves, so the lobby never rests."""
    with closing(Crowd(servers)) as crowd:
        begun = await crowd.begin_games(games)
        await crowd.seat(begun)
        seeker = await crowd.connect(0, "/ws/me", await _guest(servers[0], "seeker"))

        async def busy_cores() -> float:
            loop, draw = asyncio.get_running_loop(), random.Random(0)
            began, busy = time.monotonic(), crowd.busy_seconds
            for ply in range(plies):
                seeker.link.send(Unseek() if ply % 2 else Seek(size=20))
                for game in begun:
                    loop.call_later(draw.uniform(0, pause / 2), game.move)
                await asyncio.sleep(pause)
            return (crowd.busy_seconds - busy) / (time.monotonic() - began)

        async def visit(number: int) -> None:
            token = await _guest(servers[0], f"visitor {number}") if homes else None
            sockets = ("/ws/me", "/ws/lobby") if homes else ("/ws/lobby",)
            for path in sockets:
                (await crowd.connect(number, path, token)).ping_when_quiet(_PINGS_AFTER)

        alone = await busy_cores()
        await for_each(range(visitors), visit)
        last = crowd.clients[-1]
        before = last.received
        visited = await busy_cores()
        return Visited(alone, visited, (last.received - before) / (plies * pause), crowd.errors)


async def _guest(server: Server, name: str) -> str:
    return str((await call(server.port, "POST /api/guests", body={"name": name}))["token"])


async def measure_matching(seekers: int) -> dict[str, float]:
    """The processor's seconds for one pass, its reading of the database included."""
    apart = 2 * matching.REACH
    crowds = {
        "each with other terms": [(_terms(1 + number), 1500) for number in range(seekers)],
        "ratings too far apart": [(_terms(30), apart * number) for number in range(seekers)],
    }
    times = {}
    for name, crowd in crowds.items():
        with TemporaryDirectory(prefix="caro-bench-") as folder:
            given = ServerSettings.from_environment()
            settings = replace(given, data=Path(folder), database_url="", redis_url="")
            async with open_database(settings, serving=True):
                node = Node(settings, lambda: 0.0)
                await node.write(_add_seekers, crowd)
                began = time.process_time()
                for _ in range(_PASSES):
                    await pairing.pair_seekers(node)
                times[name] = (time.process_time() - began) / _PASSES
    return times


def _terms(seconds: int) -> str:
    return terms.as_text(Settings(clock=TimeControl(seconds=seconds)))


async def _add_seekers(_: Write, crowd: list[tuple[str, int]]) -> None:
    await DB.change_each(
        "INSERT INTO person (id, name, name_key, moderator, banned, joined_at)"
        " VALUES (?, ?, ?, FALSE, FALSE, 0)",
        [(str(number),) * 3 for number in range(len(crowd))],
    )
    await DB.change_each(
        "INSERT INTO seek (person, socket, terms, rating, since) VALUES (?, '', ?, ?, 0)",
        [(str(number), *seeker) for number, seeker in enumerate(crowd)],
    )
