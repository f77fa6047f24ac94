"""Giving games back the time that outages took, when each is next touched."""

from collections.abc import Iterable

from backend.cluster import outages
from backend.cluster.node import Write
from backend.cluster.outages import Outage
from backend.database.current import DB
from backend.rooms import outage_steps, store
from backend.rooms.record import Record
from backend.wire.clocks import Pace
from backend.wire.rooms import Status
from engine.rules import Side

# A player with several sockets is taken to be at the newest.
_NEWEST_VISIT = (
    "SELECT node, beat_at FROM visit LEFT JOIN node ON node.id = visit.node"
    " WHERE room = ? AND person = ? ORDER BY visit.since DESC LIMIT 1"
)


async def load(write: Write, room: str) -> Record:
    """In place of `store.load`, for any step that reads a clock or ends a visit."""
    old = await store.load(room)
    (new,) = await refunded([old], write.now, write.node)
    return old if new == old else await store.commit(write, old, new)


async def refunded(records: Iterable[Record], now: float, asker: str) -> list[Record]:
    """As they would be stored. It writes nothing."""
    records = list(records)
    earliest = min(filter(None, map(outage_steps.counting_since, records)), default=None)
    found = await outages.since(earliest, now, asker) if earliest else []
    if found:
        records = [await _refund(record, found) for record in records]
    return [outage_steps.after_clock_set_back(record, now) for record in records]


async def may_be_cut_off(record: Record, write: Write) -> bool:
    """Whether the player to move is on another node that has not been heard since their time ran
    out. Within moments it will either be heard, or count as frozen."""
    if not (DB.shared and record.to_move and record.due_at):
        return False
    rows = await DB.run(_NEWEST_VISIT, record.room.id, record.to_move)
    beats = (row["beat_at"] for row in rows if row["node"] != write.node and row["beat_at"])
    return any(beat < record.due_at for beat in beats)


async def _refund(record: Record, found: list[Outage]) -> Record:
    if record.room.status is not Status.PLAYING:
        return record
    nodes: dict[Side, str] = {}
    if record.room.settings.pace is Pace.LIVE and any(outage.node for outage in found):
        for side in Side:
            player = record.room.seat_on(side).user.id
            for row in await DB.run(_NEWEST_VISIT, record.room.id, player):
                nodes[side] = row["node"]
    felt = ((one, [side for side in Side if one.node in (None, nodes.get(side))]) for one in found)
    return outage_steps.after_outages(record, ((one, sides) for one, sides in felt if sides))
