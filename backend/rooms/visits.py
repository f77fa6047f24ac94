"""A visit is a socket that is open on a room. These keep the room in step with who is there."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from msgspec.structs import replace
from piccolo.custom_types import Combinable

from backend.cluster import outages
from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.rooms import first_move, outage_steps, refunds, seating, store
from backend.rooms.hooks import RoomViewed
from backend.rooms.record import Record
from backend.rooms.tables import VisitRow
from backend.wire.accounts import Person
from backend.wire.rooms import Status

# To tell each of a thousand spectators of each other's arrival would take half a million messages.
RECOUNT_AFTER = 1.0
_ROOMS_AT_ONCE = 25
_ADD_VISIT = (
    "INSERT INTO visit (socket, room, person, since, looking, node) VALUES (?, ?, ?, ?, ?, ?)"
)
_LOOKING = "SELECT 1 FROM visit WHERE room = ? AND person = ? AND looking LIMIT 1"
_VISITORS = (
    "SELECT socket, person, name, avatar FROM visit LEFT JOIN person ON person.id = visit.person"
    " WHERE room = ? ORDER BY since"
)


async def arrive(
    write: Write, room: str, socket: str, user: str | None, *, visible: bool
) -> Record:
    stored = await store.load(room)
    # Before the visit is added. After a restart every game has a refund, which shares this event.
    (record,) = await refunds.refunded([stored], write.now, write.node)
    if not seating.sees_only_invitation(record, user):
        seating.admit(record, user)
    await DB.run(_ADD_VISIT, socket, room, user, write.now, visible, write.node)
    if user and visible and seating.belongs(record, user):
        await write.emit(RoomViewed(room, user))
    if (back := outage_steps.returned(record, user, write.now)) == stored:
        return await _note_visits(write, stored, [user])
    return await commit_with_presence(write, stored, back)


async def set_visible(write: Write, room: str, socket: str, user: str, *, visible: bool) -> None:
    await VisitRow.update(looking=visible).where(VisitRow.socket == socket)
    if visible:
        await write.emit(RoomViewed(room, user))
    record = await refunds.load(write, room)
    await store.commit(write, record, await noting_first_mover(record, write.now))


async def end_visits(write: Write, which: Combinable) -> None:
    await _end(
        write, await VisitRow.select(VisitRow.room, VisitRow.socket, VisitRow.person).where(which)
    )


async def leave(write: Write, socket: str) -> None:
    visits = await DB.run("SELECT room, socket, person FROM visit WHERE socket = ?", socket)
    await _end(write, visits)
    if visits and (until := await outages.grace_until(write.now, write.node)):
        old = await store.load(visits[0]["room"])
        new = outage_steps.left_again(old, visits[0]["person"], until, write.now)
        if new != old:
            await store.commit(write, old, new)


async def _end(write: Write, visits: list[dict[str, Any]]) -> None:
    for room, rows in groupby(sorted(visits, key=itemgetter("room")), itemgetter("room")):
        ended = list(rows)
        # First, while the visits still tell which node each player was on.
        record = await refunds.load(write, room)
        await DB.change_each(
            "DELETE FROM visit WHERE socket = ?", [(row["socket"],) for row in ended]
        )
        await _note_visits(write, record, [row["person"] for row in ended])


async def forget_sockets(node: Node, lost: LostSockets) -> None:
    gone = lost(VisitRow.socket, VisitRow.node)
    rooms = [row["room"] for row in await VisitRow.select(VisitRow.room).where(gone).distinct()]
    for start in range(0, len(rooms), _ROOMS_AT_ONCE):
        await node.write(
            end_visits, VisitRow.room.is_in(rooms[start : start + _ROOMS_AT_ONCE]) & gone
        )


async def noting_first_mover(record: Record, now: float) -> Record:
    """A player who does not have the room in sight gets longer for their first move.

    Not in a tournament, where the others would have to wait too.
    """
    room = record.room
    if room.tournament or not (room.first_move and room.status is Status.PLAYING):
        return record
    looking = bool(await DB.run(_LOOKING, room.id, record.to_move))
    return record.changed(first_move=first_move.noted(room.first_move, now, looking=looking))


async def with_presence(record: Record, now: float) -> Record:
    """With those who have a socket open on it now."""
    rows = await DB.run(_VISITORS, record.room.id)
    sockets = {
        row["socket"]: row["person"] and Person(row["person"], row["name"], row["avatar"])
        for row in rows
    }
    return await noting_first_mover(seating.with_presence(record, sockets, now), now)


async def _note_visits(write: Write, record: Record, visitors: list[str | None]) -> Record:
    """They have come, or gone."""
    if not all(seating.lost_in_crowd(record, visitor) for visitor in visitors):
        return await commit_with_presence(write, record, record)
    recount_at = record.recount_at or write.now + RECOUNT_AFTER
    return await store.commit(write, record, replace(record, recount_at=recount_at))


async def commit_with_presence(write: Write, old: Record, new: Record) -> Record:
    return await store.commit(write, old, await with_presence(new, write.now))
