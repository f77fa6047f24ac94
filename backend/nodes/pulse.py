"""Noticing that the whole site has been down, and giving the players that time back.

It is down while no node can write: none is running, or the database is away, or its disk is full.
"""

import asyncio
import logging
import math
import time

from backend.node import Node, Write
from backend.nodes.tables import PulseRow
from backend.rooms import upkeep

# A longer gap in the stored pulse, which beats each second, is an outage.
OUTAGE = 2
# A node that has not come round to a beat for this long may have been frozen, or its database.
SILENCE = 5
_log = logging.getLogger(__name__)


class Pulse:
    def __init__(self, node: Node) -> None:
        self._node = node
        # On the monotonic clock, so that setting the time is no outage.
        self._last_up = -math.inf
        self._failed = False
        self._recovery: asyncio.Task[None] | None = None

    async def ready(self) -> None:
        """After a doubtful spell, nothing is written until the clocks have been put right."""
        if self._failed or time.monotonic() - self._last_up > SILENCE:
            if not self._recovery or self._recovery.done():
                self._recovery = asyncio.create_task(self._recover())
            await asyncio.shield(self._recovery)

    async def keep_pulse(self, node: Node) -> None:
        """Only clocks need the pulse, so a sound server with none running leaves its disk alone."""
        try:
            await self.ready()
            began = time.monotonic()
            suspect, node.write_failed = node.write_failed, False
            if suspect or await upkeep.clocks_run():
                await node.write(lambda write: _beat(write.now))
        except Exception:
            self._failed = True
            raise
        self._last_up = max(self._last_up, began)

    async def _recover(self) -> None:
        if outage := await self._node.write_alone(self._resume):
            _log.info("Clocks were put back", extra={"fields": {"seconds": round(outage, 1)}})
        self._last_up, self._failed = time.monotonic(), False

    async def _resume(self, write: Write) -> float | None:
        # The wait for this transaction was part of the outage.
        write.now = self._node.now()
        (pulse,) = await PulseRow.select(PulseRow.at)
        down = max(pulse["at"], write.now - (time.monotonic() - self._last_up))
        outage = write.now - down
        resumed = outage > OUTAGE and await upkeep.resume(write, down)
        await _beat(self._node.now())
        return outage if resumed else None


async def _beat(now: float) -> None:
    await PulseRow.update(at=now, force=True)
