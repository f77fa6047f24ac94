"""A node from start to stop: its database, its heartbeat, and the jobs that it repeats."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from backend.app import FEATURES
from backend.cluster import backlog, metrics, outages
from backend.cluster.feature import Job, Jobs
from backend.cluster.heartbeat import BEAT_EVERY, Heartbeat
from backend.cluster.membership import Membership, end_frozen_writes, forget_orphaned_sockets
from backend.cluster.node import Node, Write
from backend.cluster.outages import Outage
from backend.cluster.site_clock import SiteClock
from backend.database.current import DB
from backend.database.opening import open_database
from backend.rooms.deadlines import clocks_run
from backend.settings import ServerSettings

# For a node that is stopping while its database does not answer.
_STOPS_WITHIN = 10
_log = logging.getLogger(__name__)


@asynccontextmanager
async def running_node(
    settings: ServerSettings, site: Path, clock: SiteClock
) -> AsyncIterator[Node]:
    async with started_node(settings, site, clock) as (node, jobs):
        tasks = [asyncio.create_task(_repeat(node, *job)) for job in jobs.items()]
        try:
            yield node
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=_STOPS_WITHIN)


@asynccontextmanager
async def started_node(
    settings: ServerSettings, site: Path, clock: SiteClock
) -> AsyncIterator[tuple[Node, Jobs]]:
    """With its jobs, which are the caller's to run."""
    async with AsyncExitStack() as stack:
        node = await stack.enter_async_context(_connected_node(settings, clock))
        await stack.enter_async_context(open_database(settings, serving=True))
        heartbeat, membership = Heartbeat(node, clock, clocks_run), Membership(node)
        node.ready = heartbeat.ready
        jobs: dict[Job, float] = {
            heartbeat.beat: BEAT_EVERY,
            forget_orphaned_sockets: 1,
            outages.forget_old: 3600,
            backlog.work_off_backlog: 0.5,
        }
        if DB.shared:
            jobs |= {membership.renew_lease: 1, membership.count_nodes: 1, end_frozen_writes: 0.1}
        async with DB.explained(settings):
            await heartbeat.start()
            await membership.join()
            stack.push_async_callback(_leave_cluster, node, membership)
            for feature in FEATURES.all:
                jobs |= feature.jobs
                if feature.service:
                    jobs |= await stack.enter_async_context(feature.service(node, site))
        yield node, jobs


async def before_closing_sockets(node: Node) -> None:
    """Their owners' clocks wait for them to connect again."""

    async def record(write: Write) -> None:
        await outages.record(Outage(write.now, write.now, node=write.node))

    try:
        async with asyncio.timeout(_STOPS_WITHIN):
            await node.write(record)
    except Exception:
        _log.warning("This node could not pause its games before stopping", exc_info=True)


@asynccontextmanager
async def _connected_node(settings: ServerSettings, clock: SiteClock) -> AsyncIterator[Node]:
    if not settings.redis_url:
        yield Node(settings, clock.now, FEATURES)
        return
    from backend.cluster import redis_bus, redis_limits

    messages = [kind for feature in FEATURES.all for kind in feature.bus_messages]
    async with redis_bus.connected(settings.redis_url, messages) as bus:
        yield Node(settings, clock.now, FEATURES, bus, redis_limits.SharedLimits(settings, bus))


async def _leave_cluster(node: Node, membership: Membership) -> None:
    try:
        async with asyncio.timeout(_STOPS_WITHIN):
            await node.finish_writes()
            await membership.leave()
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
            # Once for each run of failures, or a full disk would fill the log too.
            if not failing:
                _log.exception("%s failed, and will be tried again", job.__name__)
            failing = True
        await asyncio.sleep(pause)
