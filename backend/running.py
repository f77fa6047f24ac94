"""A node from start to stop: its database, its recovery, and the jobs that it repeats."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from backend import cleanup, metrics
from backend.database.conf import DB
from backend.database.opening import open_database
from backend.lobby import pairing
from backend.node import Node
from backend.nodes import outages
from backend.nodes.census import Census, forget_strays
from backend.nodes.heartbeat import BEAT_EVERY, Heartbeat
from backend.nodes.lookout import Lookout
from backend.nodes.outages import Outage
from backend.nodes.site_clock import SiteClock
from backend.notices import daily, inbox
from backend.push.courier import running_courier
from backend.rooms import upkeep
from backend.rooms.refunds import PauseAnnouncer
from backend.settings import Settings

Job = Callable[[Node], Awaitable[None]]

# Each with the seconds between its runs. Every node runs them all, so each decides what to do
# inside its transaction.
_JOBS: dict[Job, float] = {
    upkeep.meet_deadlines: 0.2,
    upkeep.forget_events: 60,
    pairing.pair_seekers: 0.25,
    inbox.forget_old: 3600,
    outages.forget_old: 3600,
    forget_strays: 1,
    cleanup.note_guests: 60,
    cleanup.clean_up: 3600,
    daily.announce: 2,
}
_PUSH_PAUSE = 0.25
# For a node that is stopping while its database does not answer.
_STOPS_WITHIN = 10
_log = logging.getLogger(__name__)


@asynccontextmanager
async def running_node(settings: Settings, site: Path, clock: SiteClock) -> AsyncIterator[Node]:
    async with AsyncExitStack() as stack:
        node = await stack.enter_async_context(_connected_node(settings, clock.now))
        await stack.enter_async_context(open_database(settings, serving=True))
        heartbeat, census = Heartbeat(node, clock), Census(node)
        node.ready = heartbeat.ready
        async with DB.explained(settings):
            await heartbeat.start()
            await census.join()
            stack.push_async_callback(_sign_off, node, census)
            courier = await stack.enter_async_context(running_courier(node, site))
        jobs = _JOBS | {
            heartbeat.beat: BEAT_EVERY,
            PauseAnnouncer(node.now()).announce_pauses: 0.5,
            courier.send_pushes: _PUSH_PAUSE,
        }
        if DB.shared:
            jobs |= {census.attend: 1, census.count_nodes: 1, Lookout().watch_rooms: 0.5}
        tasks = [asyncio.create_task(_repeat(node, *job)) for job in jobs.items()]
        try:
            yield node
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=_STOPS_WITHIN)


@asynccontextmanager
async def _connected_node(settings: Settings, now: Callable[[], float]) -> AsyncIterator[Node]:
    if not settings.redis_url:
        yield Node(settings, now)
        return
    from backend.nodes import redis_bus, redis_limits

    async with redis_bus.connected(settings.redis_url) as bus:
        yield Node(settings, now, bus, redis_limits.SharedLimits(settings, bus))


async def before_closing_sockets(node: Node) -> None:
    """Their owners' clocks wait for them to connect again."""
    try:
        async with asyncio.timeout(_STOPS_WITHIN):
            await node.write(
                lambda write: outages.record(Outage(write.now, write.now, node=node.id))
            )
    except Exception:
        _log.warning("This node could not pause its games before stopping", exc_info=True)


async def _sign_off(node: Node, census: Census) -> None:
    try:
        async with asyncio.timeout(_STOPS_WITHIN):
            await node.finish_writes()
            await cleanup.note_guests(node)
            await census.leave()
    except Exception:
        _log.warning("This node could not sign off, and will be taken for dead", exc_info=True)


async def _repeat(node: Node, job: Job, pause: float) -> None:
    """It runs at once, or a server that is often restarted would never get to a rare job."""
    failing = False
    while True:
        try:
            await job(node)
            failing = False
        except Exception:
            metrics.JOB_FAILURES.labels(job.__name__).inc()
            # Once for each spell, or a full disk would fill the log too.
            if not failing:
                _log.exception("%s failed, and will be tried again", job.__name__)
            failing = True
        await asyncio.sleep(pause)
