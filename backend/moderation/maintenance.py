"""The banner that announces maintenance.

A command may set it, and has no bus. So each node reads it from the database, and tells its own
sockets of a change.
"""

from backend.accounts.topics import ANNOUNCEMENTS
from backend.cluster.node import Node, Write
from backend.errors import require
from backend.moderation import log
from backend.moderation.tables import MaintenanceRow
from backend.rooms.chat import checked_text
from backend.wire.errors import ErrorCode
from backend.wire.maintenance import AHEAD_MAX, LENGTH_MAX, TEXT_MAX, Announcement, Maintenance
from backend.wire.sanctions import SECONDS_MIN, ModAction

READ_EVERY = 2


async def announce(write: Write, moderator: str | None, planned: Maintenance) -> None:
    require(SECONDS_MIN <= planned.seconds <= LENGTH_MAX, ErrorCode.BAD_LENGTH)
    require(write.now < planned.ends_at <= write.now + AHEAD_MAX, ErrorCode.BAD_TIME)
    text = " ".join(checked_text(planned.text, TEXT_MAX).split())
    await MaintenanceRow.delete(force=True)
    await MaintenanceRow.insert(
        MaintenanceRow(id=1, starts_at=planned.starts_at, seconds=planned.seconds, text=text)
    )
    await log.record(write, ModAction.SET_MAINTENANCE, moderator, None, text, until=planned.ends_at)


async def clear(write: Write, moderator: str | None, note: str) -> None:
    if await stored(write.now):
        await log.record(write, ModAction.CLEAR_MAINTENANCE, moderator, None, note)
    await MaintenanceRow.delete(force=True)


async def stored(now: float) -> Maintenance | None:
    planned = (
        Maintenance(row["starts_at"], row["seconds"], row["text"])
        for row in await MaintenanceRow.select()
    )
    return next((each for each in planned if each.ends_at > now), None)


class Banner:
    """A node's copy, so that pages which ask for it cost the database nothing."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._planned: Maintenance | None = None

    @property
    def announcement(self) -> Announcement:
        return Announcement(self._planned, self._node.now())

    async def read(self) -> None:
        if (planned := await stored(self._node.now())) != self._planned:
            self._planned = planned
            self._node.bus.deliver(ANNOUNCEMENTS, self.announcement)


async def read_banner(node: Node) -> None:
    await node.local(Banner).read()
