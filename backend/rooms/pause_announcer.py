"""Shows pages what an outage did to their clocks. It writes nothing, since the node that has just
stalled may be overloaded: each refund is stored with its room's next change."""

import asyncio

from msgspec import Struct

from backend.cluster import outages
from backend.cluster.node import Node
from backend.rooms import refunds, store
from backend.rooms.record import Record
from backend.rooms.tables import RoomRow
from backend.rooms.topics import room_topic, watched_rooms

# So 250 rooms a second at most. Those that have a move meanwhile need no telling.
_ROOMS_AT_ONCE = 25
_REST = 0.1


class Refunded(Struct, frozen=True):
    """A room as it will be stored, under the number of its last event. It never leaves the node."""

    record: Record


class PauseAnnouncer:
    def __init__(self, now: float) -> None:
        self._started_at = now
        self._announced: set[tuple[str | None, float]] = set()
        # The outages of nodes that are still frozen. One may turn out too short for a pause.
        self._ongoing: set[tuple[str | None, float]] = set()
        self._shown: set[str] = set()

    async def announce_pauses(self, node: Node) -> None:
        now = node.now()
        since = max(self._started_at, now - outages.RECONNECT_GRACE)
        recent = await outages.since(since, now, node.id)
        felt = {(one.node, one.down) for one in recent if one.grace}
        ongoing = {(one.node, one.down) for one in recent if one.up == now}
        if felt - self._announced or self._ongoing - ongoing:
            await self._show_refunds(node)
        self._announced, self._ongoing = felt, ongoing

    async def _show_refunds(self, node: Node) -> None:
        rooms, shown = watched_rooms(node.bus), set()
        for start in range(0, len(rooms), _ROOMS_AT_ONCE):
            some = await store.find(RoomRow.id.is_in(rooms[start : start + _ROOMS_AT_ONCE]))
            current = await refunds.refunded(some, node.now(), node.id)
            for old, new in zip(some, current, strict=True):
                if new != old:
                    shown.add(new.room.id)
                if new != old or new.room.id in self._shown:
                    node.bus.deliver(room_topic(new.room.id), Refunded(new))
            await asyncio.sleep(_REST)
        self._shown = shown
