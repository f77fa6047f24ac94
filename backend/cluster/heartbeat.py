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
            await self._node.write_unchecked(_record_restart)
        self._node.sound_at = time.monotonic()

    async def ready(self) -> None:
        """After a stall or a failure, nothing else is written until the outage is recorded."""
        if self._failed or time.monotonic() - self._node.sound_at > STALL:
            if not self._recovery or self._recovery.done():
                self._recovery = asyncio.create_task(self._recover())
            await asyncio.shield(self._recovery)

    async def beat(self, node: Node) -> None:
        try:
            # Read first, so that a beat that is held up cannot vouch for the time that it waited.
            began, now = time.monotonic(), node.now()
            await self.ready()
            vouched = node.sound_at
            await (self._share(now) if DB.shared else self._store())
        except Exception:
            self._failed = True
            raise
        self._is_starting = False
        # Unless a slow move has just moved it back.
        if node.sound_at >= vouched:
            node.sound_at = max(node.sound_at, began)

    async def _store(self) -> None:
        """Only clocks need it, so a sound server with none running leaves its disk alone."""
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
        for other in others:
            self._clock.advance_to(other["beat_at"])
        # One machine's clock may be wrong, so the site follows only as far as all of them agree.
        leads = (other["clock_lead"] for other in others)
        await self._follow_system_clock(min([self._clock.system_lead, *leads]))

    async def _follow_system_clock(self, lead: float) -> None:
        """The step is an outage, so that it costs no player any time."""
        if lead > _CLOCK_STEP:
            now = self._node.now()
            await self._node.write(lambda _: outages.record(Outage(now, now + lead, grace=0)))
            self._clock.advance_to(now + lead)
            _log.info("The time was set forward", extra={"fields": {"seconds": round(lead, 1)}})

    async def _recover(self) -> None:
        sound_at, length = await self._node.write_unchecked(self._record_stall)
        self._node.sound_at, self._failed = sound_at, False
        _log.info("An outage was recorded", extra={"fields": {"seconds": round(length, 1)}})

    async def _record_stall(self, write: Write) -> tuple[float, float]:
        # The wait for this transaction was part of the outage.
        sound_at, up = time.monotonic(), self._node.now()
        down = up - (sound_at - self._node.sound_at)
        # However long a start takes, players need their whole grace after it.
        outage = Outage if self._is_starting else Outage.stall
        await outages.record(outage(down, up, node=write.node if DB.shared else None))
        if DB.shared and (site_down := max(down, await _last_beat())) < up - STALL:
            await outages.record(outage(site_down, up))
        return sound_at, up - down


async def _record_restart(write: Write) -> None:
    await outages.forget_future(write.now)
    if 0 < (last := await _last_beat()) < write.now:
        await outages.record(Outage(last, write.now))
    await _set_last_beat(write.now)


async def _last_beat() -> float:
    (row,) = await HeartbeatRow.select(HeartbeatRow.at)
    return float(row["at"])


async def _set_last_beat(now: float) -> None:
    await HeartbeatRow.update(at=now, force=True)
