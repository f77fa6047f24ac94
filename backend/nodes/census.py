"""Which nodes are running, and forgetting the sockets of those that are not."""

import logging
import time
from collections.abc import Collection

from piccolo.custom_types import Combinable

from backend import metrics
from backend.bus import EVERYONE, Stale
from backend.database.conf import DB
from backend.lobby import pairing
from backend.lobby.tables import SeekRow
from backend.node import Node, Write
from backend.nodes import outages
from backend.nodes.outages import Outage
from backend.nodes.tables import NodeRow
from backend.rooms import membership
from backend.rooms.tables import VisitRow

# When the database restarts every node is absent, until it has connected again.
MISSED_AFTER = 4
ROOMS_AT_ONCE = 25
_log = logging.getLogger(__name__)


class Census:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._absent_since: dict[str, float] = {}
        self._has_orphans = True

    async def join(self) -> None:
        node = self._node
        await DB.attend(node.id)
        others = await _listed()
        absent = await DB.absent(others)
        await node.write(_strike, absent)
        await node.write(_enrol)
        await self._forget_orphans()
        metrics.NODES.set(len(others - absent) + 1)
        if others - absent and not node.settings.redis_url:
            _log.warning("Other nodes share this database, so all of them need CARO_REDIS_URL")

    async def leave(self) -> None:
        async def withdraw(write: Write) -> None:
            await NodeRow.delete().where(NodeRow.id == write.node)

        await self._node.write(withdraw)
        await self._forget_orphans()

    async def attend(self, node: Node) -> None:
        await DB.attend(node.id)

    async def count_nodes(self, node: Node) -> None:
        listed = await _listed()
        if node.id not in listed:
            _log.warning("This node was taken for dead, so its clients must connect again")
            node.term += 1
            node.bus.deliver(EVERYONE, Stale())
            await node.write(_enrol)
        absent, now = await DB.absent(listed - {node.id}), time.monotonic()
        metrics.NODES.set(len(listed - absent | {node.id}))
        self._absent_since = {one: self._absent_since.get(one, now) for one in absent}
        if dead := [one for one, since in self._absent_since.items() if now - since > MISSED_AFTER]:
            self._has_orphans = True
            for one in await node.write(_strike, dead):
                _log.warning("A node has died", extra={"fields": {"node": one}})
        if self._has_orphans:
            await self._forget_orphans()

    async def _forget_orphans(self) -> None:
        running = NodeRow.select(NodeRow.id)
        await _forget(self._node, VisitRow.node.not_in(running), SeekRow.node.not_in(running))
        self._has_orphans = False


async def forget_strays(node: Node) -> None:
    if strays := list(node.strays)[:500]:
        await _forget(node, VisitRow.socket.is_in(strays), SeekRow.socket.is_in(strays))
        node.strays.difference_update(strays)


async def _forget(node: Node, visits: Combinable, seeks: Combinable) -> None:
    await node.write(pairing.forget_seeks, seeks)
    rooms = [row["room"] for row in await VisitRow.select(VisitRow.room).where(visits).distinct()]
    for start in range(0, len(rooms), ROOMS_AT_ONCE):
        some = VisitRow.room.is_in(rooms[start : start + ROOMS_AT_ONCE])
        await node.write(membership.end_visits, some & visits)


async def _listed() -> set[str]:
    return {row["id"] for row in await NodeRow.select(NodeRow.id)}


async def _enrol(write: Write) -> None:
    await NodeRow.insert(
        NodeRow(id=write.node, since=write.now, beat_at=write.now if DB.shared else None)
    )


async def _strike(write: Write, dead: Collection[str]) -> list[str]:
    """Gives those that no other node has struck first."""
    if not dead:
        return []
    rows = (
        await NodeRow.delete()
        .where(NodeRow.id.is_in(list(dead)))
        .returning(NodeRow.id, NodeRow.beat_at)
    )
    for row in rows:
        if row["beat_at"] and row["beat_at"] < write.now:
            await outages.record(Outage(row["beat_at"], write.now, node=row["id"]))
    if rows:
        # A node may die between a commit and its news.
        write.tell(EVERYONE, Stale())
    return [row["id"] for row in rows]
