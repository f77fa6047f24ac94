"""When each guest was last seen. It is kept to the day, so a guest costs one write in a day."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from backend.accounts.tables import PersonRow
from backend.cluster.feature import Jobs
from backend.cluster.node import Node, Write

_DAY = 86400
_STORED_AT_ONCE = 500
_STOPS_WITHIN = 10
_log = logging.getLogger(__name__)


class GuestActivity:
    def __init__(self, _node: Node) -> None:
        # Those who have used their token since this was last stored.
        self.seen: set[str] = set()

    async def note_guests(self, node: Node) -> None:
        seen = list(self.seen)
        for start in range(0, len(seen), _STORED_AT_ONCE):
            some = seen[start : start + _STORED_AT_ONCE]
            await node.write(_store, some)
            self.seen.difference_update(some)


@asynccontextmanager
async def tracking_guests(node: Node, _site: Path) -> AsyncIterator[Jobs]:
    activity = node.local(GuestActivity)
    try:
        yield {activity.note_guests: 60}
    finally:
        try:
            await asyncio.wait_for(activity.note_guests(node), _STOPS_WITHIN)
        except Exception:
            _log.warning("The latest visits of guests could not be stored", exc_info=True)


async def _store(write: Write, guests: list[str]) -> None:
    await PersonRow.update(seen_at=write.now).where(
        PersonRow.id.is_in(guests), PersonRow.seen_at < write.now - _DAY
    )
