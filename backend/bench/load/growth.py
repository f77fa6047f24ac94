"""Whether the common reads slow down as games pile up. They are called directly, with no HTTP."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from backend.bench.load.past import REGULAR, fill
from backend.cluster.node import Node
from backend.database.opening import open_database
from backend.games import archive, ratings
from backend.lobby import lists
from backend.rooms import deadlines
from backend.settings import ServerSettings
from backend.wire.clocks import Pace

# The sizes take turns, so that a change in the machine's speed falls on both.
ROUNDS = 10
CALLS = 10
READS: dict[str, Callable[[Node], Awaitable[object]]] = {
    "lobby": lambda node: lists.lobby(REGULAR, node.now()),
    "history": lambda _: archive.games_of(REGULAR, None),
    "leaderboard": lambda _: ratings.leaders(Pace.LIVE),
    "my games": lambda node: lists.home_state(node, REGULAR),
    "deadline sweep": deadlines.meet_deadlines,
}


async def site_with(games: int, folder: Path) -> Node:
    """Its time stands still, and no deadline is due."""
    settings, now = (
        replace(ServerSettings.from_environment(), data=folder, database_url="", redis_url=""),
        time.time(),
    )
    async with open_database(settings, serving=True):
        pass
    fill(settings.file, games, now)
    return Node(settings, lambda: now)


async def measure(sizes: tuple[int, int]) -> dict[str, list[float]]:
    """For each read, its median seconds at each size."""
    times = defaultdict(list)
    with TemporaryDirectory(prefix="caro-bench-") as folder:
        sites = {games: await site_with(games, Path(folder, str(games))) for games in sizes}
        for games in sizes * ROUNDS:
            async with open_database(sites[games].settings):
                for name in [*READS] * CALLS:
                    began = time.perf_counter()
                    await READS[name](sites[games])
                    times[name, games].append(time.perf_counter() - began)
    return {name: [median(times[name, games]) for games in sizes] for name in READS}
