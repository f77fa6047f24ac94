"""Which nodes are running, and forgetting the sockets of those that are not."""

import logging
import time
from collections.abc import Collection

from backend.cluster import metrics, outages
from backend.cluster.bus import EVERYONE, Stale
from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.cluster.outages import Outage
from backend.cluster.tables import NodeRow
from backend.database.current import DB

# When the database restarts every node is absent, until it has connected again.
MISSED_AFTER = 4
_log = logging.getLogger(__name__)


class Membership:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._absent_since: dict[str, float] = {}
        self._has_dead_sockets = True

    async def join(self) -> None:
        node = self._node
        await DB.renew_lease(node.id)
        others = await _listed()
        absent = await DB.without_lease(others)
        await node.write(_remove_dead, absent)
        await node.write(_register)
        await self._forget_dead_sockets()
        metrics.NODES.set(len(others - absent) + 1)
        if others - absent and not node.settings.redis_url:
            _log.warning("Other nodes share this database, so all of them need CARO_REDIS_URL")

    async def leave(self) -> None:
        async def withdraw(write: Write) -> None:
            await NodeRow.delete().where(NodeRow.id == write.node)

        await self._node.write(withdraw)
        await self._forget_dead_sockets()

    async def renew_lease(self, node: Node) -> None:
        await DB.renew_lease(node.id)

    async def count_nodes(self, node: Node) -> None:
        listed = await _listed()
        if node.id not in listed:
            _log.warning("This node was taken for dead, so its clients must connect again")
            node.generation += 1
            node.bus.deliver(EVERYONE, Stale())
            await node.write(_register)
        absent, now = await DB.without_lease(listed - {node.id}), time.monotonic()
        metrics.NODES.set(len(listed - absent | {node.id}))
        self._absent_since = {one: self._absent_since.get(one, now) for one in absent}
        if dead := [one for one, since in self._absent_since.items() if now - since > MISSED_AFTER]:
            self._has_dead_sockets = True
            for one in await node.write(_remove_dead, dead):
                _log.warning("A node has died", extra={"fields": {"node": one}})
        if self._has_dead_sockets:
            await self._forget_dead_sockets()

    async def _forget_dead_sockets(self) -> None:
        running = NodeRow.select(NodeRow.id)
        await _forget(self._node, lambda _socket, node: node.not_in(running))
        self._has_dead_sockets = False


async def end_frozen_writes(node: Node) -> None:
    if ended := await DB.end_frozen_writes():
        _log.warning("A frozen node's writes were rolled back", extra={"fields": {"writes": ended}})


async def forget_orphaned_sockets(node: Node) -> None:
    if sockets := list(node.orphaned_sockets)[:500]:
        await _forget(node, lambda socket, _node: socket.is_in(sockets))
        node.orphaned_sockets.difference_update(sockets)


async def _forget(node: Node, lost: LostSockets) -> None:
    for feature in node.features.all:
        if feature.forget_sockets:
            await feature.forget_sockets(node, lost)


async def _listed() -> set[str]:
    return {row["id"] for row in await NodeRow.select(NodeRow.id)}


async def _register(write: Write) -> None:
    await NodeRow.insert(
        NodeRow(id=write.node, since=write.now, beat_at=write.now if DB.shared else None)
    )


async def _remove_dead(write: Write, dead: Collection[str]) -> list[str]:
    """Gives those that no other node has removed first."""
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
        write.broadcast(EVERYONE, Stale())
    return [row["id"] for row in rows]
