"""Notices when this node, or the whole site, could not take moves, and keeps the nodes in time."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from backend.cluster import outages
from backend.cluster.node import Node, Write
from backend.cluster.outages import FROZEN_AFTER, Outage
from backend.cluster.site_clock import SiteClock
from backend.cluster.tables import HeartbeatRow, NodeRow
from backend.database.current import DB

BEAT_EVERY = 0.25
# A longer gap between beats is an outage. A move is forgiven a shorter one as lag.
STALL = 1.0
# On SQLite a stored beat waits for the disk, and only the next start reads it.
_STORE_EVERY = 1.0
# The site's time follows a system clock that is further ahead than this.
_CLOCK_STEP = 2.0
# A site that starts behind its last heartbeat goes on from there, unless it is further behind.
_KEPT_AHEAD_MAX = 3600
_log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(
        self, node: Node, clock: SiteClock, clocks_run: Callable[[], Awaitable[bool]]
    ) -> None:
        self._node, self._clock, self._clocks_run = node, clock, clocks_run
        self._is_starting = True
        self._failed = False
        self._stored_at = 0.0
        self._recovery: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Take the time from the nodes that are running, and record the outage if none is."""
        rows = await NodeRow.select(NodeRow.id, NodeRow.beat_at)
        absent = await DB.without_lease([row["id"] for row in rows])
        if beats := [row["beat_at"] for row in rows if row["beat_at"] and row["id"] not in absent]:
            self._clock.set(max(beats))
        else:
            self._clock.advance_to(await self._node.write_unchecked(_record_restart))
        self._node.healthy_at = time.monotonic()

    async def ready(self) -> None:
        """After a stall or a failure, nothing else is written until the outage is recorded."""
        if self._failed or time.monotonic() - self._node.healthy_at > STALL:
            if not self._recovery or self._recovery.done():
                self._recovery = asyncio.create_task(self._recover())
            await asyncio.shield(self._recovery)

    async def beat(self, node: Node) -> None:
        try:
            # Read first, so that a beat that is held up cannot vouch for the time that it waited.
            began, now = time.monotonic(), node.now()
            await self.ready()
            vouched = node.healthy_at
            await (self._share(now) if DB.shared else self._store())
        except Exception:
            self._failed = True
            raise
        self._is_starting = False
        # Keep an earlier time that a slow move has set meanwhile.
        if node.healthy_at >= vouched:
            node.healthy_at = max(node.healthy_at, began)

    async def _store(self) -> None:
        """Store a beat only while a game clock runs, or after a failed write."""
        node = self._node
        await self._follow_system_clock(self._clock.system_lead)
        if time.monotonic() - self._stored_at >= _STORE_EVERY:
            self._stored_at = time.monotonic()
            suspect, node.write_failed = node.write_failed, False
            if suspect or await self._clocks_run():
                await node.write(lambda write: _set_last_beat(write.now))

    async def _share(self, now: float) -> None:
        """Outside any transaction, so that a node that freezes here holds no lock."""
        beat = "UPDATE node SET beat_at = ?, clock_lead = ? WHERE id = ?"
        await DB.run(beat, now, self._clock.system_lead, self._node.id)
        await DB.run("UPDATE pulse SET at = ? WHERE at < ?", now, now)
        running = "SELECT beat_at, clock_lead FROM node WHERE beat_at > ? AND id != ?"
        others = await DB.run(running, now - FROZEN_AFTER, self._node.id)
        if others:
            await self._step_to(max(other["beat_at"] for other in others))
        # One machine's clock may be wrong, so the site follows only as far as all of them agree.
        leads = (other["clock_lead"] for other in others)
        await self._follow_system_clock(min([self._clock.system_lead, *leads]))

    async def _follow_system_clock(self, lead: float) -> None:
        if lead > _CLOCK_STEP:
            await self._step_to(self._node.now() + lead)

    async def _step_to(self, later: float) -> None:
        """A long step is an outage, so that it costs no player any time. It may really be one,
        since the monotonic clock stands still while a machine is suspended."""
        if (now := self._node.now()) < later - STALL:
            await self._node.write(lambda _: outages.record(Outage.stall(now, later)))
            _log.info("The time was set forward", extra={"fields": {"seconds": round(later - now)}})
        self._clock.advance_to(later)

    async def _recover(self) -> None:
        healthy_at, length = await self._node.write_unchecked(self._record_stall)
        self._node.healthy_at, self._failed = healthy_at, False
        _log.info("An outage was recorded", extra={"fields": {"seconds": round(length, 1)}})

    async def _record_stall(self, write: Write) -> tuple[float, float]:
        # The wait for this transaction was part of the outage.
        healthy_at, up = time.monotonic(), self._node.now()
        down = up - (healthy_at - self._node.healthy_at)
        # However long a start takes, players need their whole grace after it.
        outage = Outage if self._is_starting else Outage.stall
        await outages.record(outage(down, up, node=write.node if DB.shared else None))
        if DB.shared and (site_down := max(down, await _last_beat())) < up - STALL:
            await outages.record(outage(site_down, up))
        return healthy_at, up - down


async def _record_restart(write: Write) -> float:
    """Gives the time to go on from."""
    last = await _last_beat()
    if write.now <= last <= write.now + _KEPT_AHEAD_MAX:
        # Another node may have started a moment ago, and recorded the outage.
        return last
    if last > write.now:
        await outages.forget_future(write.now)
    elif last:
        await outages.record(Outage(last, write.now))
    await _set_last_beat(write.now)
    return write.now


async def _last_beat() -> float:
    (row,) = await HeartbeatRow.select(HeartbeatRow.at)
    return float(row["at"])


async def _set_last_beat(now: float) -> None:
    await HeartbeatRow.update(at=now, force=True)
