"""A node from start to stop: its database, its recovery, and the jobs that it repeats."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from backend.database.opening import open_database
from backend.lobby import pairing
from backend.node import Node
from backend.notices import daily, inbox
from backend.push.courier import running_courier
from backend.rooms import upkeep
from backend.settings import Settings

Job = Callable[[Node], Awaitable[None]]

# Each with the seconds between its runs.
_JOBS: dict[Job, float] = {
    upkeep.meet_deadlines: 0.2,
    upkeep.keep_pulse: 1,
    upkeep.forget_events: 60,
    pairing.pair_seekers: 0.25,
    inbox.forget_old: 3600,
    daily.announce: 2,
}
_PUSH_PAUSE = 0.25
_log = logging.getLogger(__name__)


@asynccontextmanager
async def running_node(
    settings: Settings, site: Path, now: Callable[[], float]
) -> AsyncIterator[Node]:
    async with open_database(settings.data):
        node = Node(settings, now)
        await node.write(upkeep.recover)
        await node.write(pairing.forget_seeks)
        try:
            async with running_courier(node, site) as courier:
                jobs = _JOBS | {courier.send_pushes: _PUSH_PAUSE}
                tasks = [asyncio.create_task(_repeat(node, *job)) for job in jobs.items()]
                try:
                    yield node
                finally:
                    for task in tasks:
                        task.cancel()
        finally:
            await node.finish_writes()


async def _repeat(node: Node, job: Job, pause: float) -> None:
    failing = False
    while True:
        await asyncio.sleep(pause)
        try:
            await job(node)
            failing = False
        except Exception:
            # Once for each spell, or a full disk would fill the log too.
            if not failing:
                _log.exception("%s failed, and will be tried again", job.__name__)
            failing = True
