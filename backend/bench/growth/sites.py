"""Sites of any size, each with a node in this process, whose time moves only when it is told."""

import math
import shutil
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from backend.app import create_app
from backend.bench.growth import copies, past, scenes
from backend.bench.growth.session import Session
from backend.cluster.feature import Jobs
from backend.cluster.node import Node, Write
from backend.cluster.rate_limits import Limit
from backend.cluster.site_clock import SiteClock
from backend.database import current
from backend.database.current import DB
from backend.database.engine import Database
from backend.errors import CommandError
from backend.http.socket_routes import SocketRoutes
from backend.http.static import find_site
from backend.server import started_node
from backend.settings import ServerSettings

_ONLINE = (
    "INSERT INTO visit (socket, room, person, since, looking, node)"
    " SELECT id || host, id, host, changed_at, TRUE, ? FROM room WHERE status = 'playing'"
    " UNION ALL SELECT id || opponent, id, opponent, changed_at, TRUE, ? FROM room"
    " WHERE status = 'playing'"
)
_AT_HOME = "INSERT INTO presence (socket, person, node) SELECT socket, person, node FROM visit"


@dataclass
class Clock:
    now: float

    def skip(self, seconds: float) -> None:
        self.now += seconds


@dataclass
class Site:
    node: Node
    app: SocketRoutes
    jobs: Jobs
    clock: Clock
    database: Database

    async def play(self, meter: Callable[[], float] = time.process_time) -> dict[str, float]:
        """One pass through every scene. Gives what each thing cost."""
        current.use(self.database)
        session = Session(self.node, self.app, self.jobs, self.clock.skip, meter)
        try:
            await scenes.play_all(session)
        finally:
            await session.close_sockets()
        return session.costs


def settings_for(folder: Path) -> ServerSettings:
    return replace(
        ServerSettings.from_environment(),
        data=folder,
        database_url="",
        redis_url="",
        rate_limits=True,
        arenas='[{"name": "Weekly", "at": "20:00", "zone": "UTC"}]',
    )


async def make_seed(folder: Path) -> float:
    """A small site with some of everything: what the scenes leave behind. Gives its time."""
    async with running(settings_for(folder), time.time()) as site:
        await site.node.write(past.add_regular)
        await site.play(lambda: 0)
        return site.clock.now


def grow(seed: Path, folder: Path, now: float, *, games: int, seeds: int) -> None:
    """With so many `games` in its past, and so many copies of the seed."""
    shutil.copytree(seed, folder)
    file = settings_for(folder).file
    copies.multiply(file, seeds)
    past.fill(file, games, now)


@asynccontextmanager
async def running(settings: ServerSettings, now: float) -> AsyncIterator[Site]:
    """Those with a game in play are online, and everyone has a rate limit's counter."""
    if not (files := find_site()):
        raise CommandError("the site is not built; run `python build.py site` first")
    clock = Clock(now)
    # Devices name a port of this process as their push service. They are sent nothing.
    with socket.create_server(("127.0.0.1", 0)) as service:
        settings = replace(
            settings, push_hosts=frozenset({f"127.0.0.1:{service.getsockname()[1]}"})
        )
        times = SiteClock(lambda: clock.now, lambda: clock.now)
        async with started_node(settings, files, times) as (node, jobs):
            # No heartbeat runs, and that is no outage.
            node.healthy_at = math.inf
            site = Site(node, create_app(files, node), jobs, clock, current.engine())
            await node.write(_bring_online)
            for row in await DB.run("SELECT id FROM person"):
                await node.limits.spend(Limit.REPORTS, row["id"])
            try:
                yield site
            finally:
                current.use(site.database)
                await node.write(_take_offline)


async def _bring_online(write: Write) -> None:
    await DB.run(_ONLINE, write.node, write.node)
    await DB.run(_AT_HOME)


async def _take_offline(_: Write) -> None:
    """In bulk. A stopping node would go through their rooms, and run out of time."""
    for table in ("visit", "presence"):
        await DB.run(f"DELETE FROM {table}")
