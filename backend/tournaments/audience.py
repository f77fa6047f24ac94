"""Tells a node's sockets when their tournament has changed.

It polls the database, once for all of a tournament's viewers. So many changes become one message,
and none is missed when the bus is down.
"""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from backend.cluster.bus import Stale
from backend.cluster.node import Node
from backend.errors import RefusedError
from backend.tournaments import wall
from backend.tournaments.snapshots import Snapshot, Snapshots
from backend.wire.rooms import Room

POLLS_EVERY = 0.25
TELLS_EVERY = 1.0
# A thousand views take a fifth of a second to send, which moves must not wait for.
_TOLD_AT_ONCE = 8
_PAUSE = 0.002


class Changed(Struct, frozen=True):
    """It never leaves its node."""

    snapshot: Snapshot
    boards: tuple[Room, ...] | None


def viewer_topic(tournament: str, user: str | None) -> str:
    return f"tournament:{tournament}:{user or ''}"


@dataclass
class _Viewers:
    topics: Counter[str] = field(default_factory=Counter)
    walls: set[str] = field(default_factory=set)
    told: object = None
    told_at: float = 0.0


class Audience:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._viewers: dict[str, _Viewers] = {}

    def arrive(self, tournament: str, topic: str) -> None:
        self._viewers.setdefault(tournament, _Viewers()).topics[topic] += 1

    def set_wall(self, tournament: str, socket: str, *, wanted: bool) -> None:
        walls = self._viewers[tournament].walls
        (walls.add if wanted else walls.discard)(socket)

    def leave(self, tournament: str, topic: str, socket: str) -> None:
        viewers = self._viewers[tournament]
        viewers.walls.discard(socket)
        viewers.topics[topic] -= 1
        if not viewers.topics[topic]:
            del viewers.topics[topic]
        if not viewers.topics:
            del self._viewers[tournament]

    async def poll(self) -> None:
        for tournament, viewers in list(self._viewers.items()):
            if time.monotonic() >= viewers.told_at + TELLS_EVERY:
                await self._tell(tournament, viewers)

    async def _tell(self, tournament: str, viewers: _Viewers) -> None:
        message: Changed | Stale
        try:
            snapshot = await self._node.local(Snapshots).latest(tournament)
        except RefusedError:
            # It has been deleted, which each socket will now find.
            message, state = Stale(), None
        else:
            boards = await wall.top_boards(self._node, snapshot) if viewers.walls else None
            message, state = Changed(snapshot, boards), (snapshot.record.seq, boards)
        if state and state == viewers.told:
            return
        viewers.told, viewers.told_at = state, time.monotonic()
        for count, topic in enumerate(list(viewers.topics), 1):
            self._node.bus.deliver(topic, message)
            if count % _TOLD_AT_ONCE == 0:
                await asyncio.sleep(_PAUSE)


async def tell_viewers(node: Node) -> None:
    await node.local(Audience).poll()
