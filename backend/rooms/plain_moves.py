"""Nearly every move is plain: a live game goes on, and both players are looking at it.

Such a move changes only its own room, so those that come together are made in one write. That
halves what each costs. The compare-and-swap on each room's `seq` is all the isolation it needs.

Nor is the mover checked again: a ban or a deletion takes their rooms out of their sight.
"""

import asyncio
import logging
from dataclasses import dataclass

from backend.cluster.node import Node, Write
from backend.errors import RefusedError
from backend.rooms import play, refunds, store
from backend.rooms.hooks import PlainMovesPlayed
from backend.rooms.record import Record, event_between
from backend.wire.clocks import Pace
from backend.wire.rooms import Move, Status

# A group holds the event loop while it is played.
GROUP_MAX = 64
_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Sent:
    user: str
    move: Move
    at: float
    made: asyncio.Future[Record | None]


class PlainMoves:
    def __init__(self, node: Node) -> None:
        self._node = node
        # By room. It takes moves until its write begins.
        self._group: dict[str, _Sent] | None = None
        self._writes: set[asyncio.Task[None]] = set()

    def make(self, room: str, user: str, move: Move) -> asyncio.Future[Record | None]:
        """None if it may not have been made, for whatever reason. It is then made alone."""
        group = self._group
        if group is None or room in group or len(group) == GROUP_MAX:
            group = self._group = {}
            task = asyncio.create_task(self._write(group))
            self._writes.add(task)
            task.add_done_callback(self._writes.discard)
        made = asyncio.get_running_loop().create_future()
        group[room] = _Sent(user, move, self._node.now(), made)
        return made

    async def _write(self, group: dict[str, _Sent]) -> None:
        try:
            made = await self._node.write_read_committed(self._play, group)
        except Exception:
            _log.warning("A group of moves failed, so each is tried alone", exc_info=True)
            made = {}
        self._close(group)
        for room, sent in group.items():
            if not sent.made.cancelled():
                sent.made.set_result(made.get(room))

    def _close(self, group: dict[str, _Sent]) -> None:
        if self._group is group:
            self._group = None

    async def _play(self, write: Write, group: dict[str, _Sent]) -> dict[str, Record]:
        self._close(group)
        steps = []
        # In order, so that two nodes cannot each hold a room that the other waits for.
        stored = await store.in_sight(sorted(group))
        current = await refunds.refunded(stored, write.now, write.node)
        for old, refunded in zip(stored, current, strict=True):
            sent = group[old.room.id]
            if new := _after_plain_move(refunded, sent):
                steps.append((new, event_between(old.room, new.room, sent.at)))
        records = await store.append_each(write, steps)
        await write.emit(PlainMovesPlayed(records))
        return {record.room.id: record for record in records}


def _after_plain_move(old: Record, sent: _Sent) -> Record | None:
    if old.room.settings.pace is not Pace.LIVE:
        return None
    try:
        new = play.move(old, sent.user, sent.move, sent.at)
    except RefusedError:
        return None
    return new if new is not old and new.room.status is Status.PLAYING else None
