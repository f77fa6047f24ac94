"""Loads rooms and stores their steps. What else follows from a step is up to `hooks`."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec
from piccolo.custom_types import Combinable

from backend.cluster.node import ConflictError, Write
from backend.database.current import DB
from backend.errors import require
from backend.rooms.hooks import GameFinished, GameStarted, RoomChanged, RoomChanging, RoomOpened
from backend.rooms.record import Record, event_between
from backend.rooms.tables import RoomRow
from backend.rooms.topics import room_topic
from backend.wire.errors import ErrorCode
from backend.wire.events import Event
from backend.wire.rooms import Status

_RECORDS = msgspec.json.Decoder(Record)
_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_LOOKS = "EXISTS (SELECT 1 FROM visit WHERE person = room.{} AND visit.room = room.id AND looking)"
_IN_SIGHT = (
    "SELECT record FROM room"
    f" WHERE id = ? AND {_LOOKS.format('host')} AND {_LOOKS.format('opponent')}"
)
_ADVANCE = (
    "UPDATE room SET seq = ?, to_move = ?, deadline = ?, changed_at = ?, record = ?"
    " WHERE id = ? AND seq = ?"
)
_RECLASSIFY = "UPDATE room SET status = ?, opponent = ?, listed = ? WHERE id = ?"
_EVENTS_BETWEEN = "SELECT body FROM event WHERE room = ? AND seq > ? AND seq <= ? ORDER BY seq"
_ADD_EVENT = "INSERT INTO event (room, seq, at, body) VALUES (?, ?, ?, ?)"

UNFINISHED = RoomRow.status.is_in([Status.WAITING.value, Status.PLAYING.value])
PLAYING = RoomRow.status == Status.PLAYING.value


def rooms_of(person: str, among: Combinable | None = None) -> Combinable:
    """`among` is asked of each seat, or SQLite would go by its index, through everyone's rooms."""
    hosted, joined = RoomRow.host == person, RoomRow.opponent == person
    return hosted & among | joined & among if among else hosted | joined


async def load(room: str) -> Record:
    found = await with_id(room)
    require(found, ErrorCode.NO_SUCH_ROOM)
    return found[0]


async def with_id(room: str) -> list[Record]:
    """That one room, or none."""
    return await select("SELECT record FROM room WHERE id = ?", room)


async def select(query: str, *values: object) -> list[Record]:
    """As `find`, for what runs so often that building the query would be most of its cost."""
    return [_RECORDS.decode(row["record"]) for row in await DB.run(query, *values)]


async def in_sight(rooms: Iterable[str]) -> list[Record]:
    """Those of `rooms` that both players are looking at."""
    rows = await DB.run_each(_IN_SIGHT, [(room,) for room in rooms])
    return [_RECORDS.decode(row["record"]) for row in rows]


async def find(*conditions: Combinable, latest: int | None = None) -> list[Record]:
    query = RoomRow.select(RoomRow.record).where(*conditions)
    if latest:
        query = query.order_by(RoomRow.changed_at, ascending=False).limit(latest)
    return [_RECORDS.decode(row["record"]) for row in await query]


async def running_games(person: str, among: Collection[str]) -> set[str]:
    """Those of the rooms in which they are playing now."""
    if not among:
        return set()
    rows = await RoomRow.select(RoomRow.id).where(
        RoomRow.id.is_in(list(among)), rooms_of(person, PLAYING)
    )
    return {row["id"] for row in rows}


async def events_between(room: str, after: int, until: int) -> list[Event]:
    rows = await DB.run(_EVENTS_BETWEEN, room, after, until) if after < until else []
    return [_EVENTS.decode(row["body"]) for row in rows]


async def insert(write: Write, record: Record) -> Record:
    record = (await write.emit(RoomChanging(None, record))).record
    hook = GameStarted(record) if record.room.game else RoomOpened(record)
    record = (await write.emit(hook)).record
    columns = _seldom_changed(record) | _progress(record, write.now)
    row = RoomRow(id=record.room.id, code=record.code, host=record.room.host.id, **columns)
    if not await RoomRow.insert(row).on_conflict(action="DO NOTHING"):
        # The code is in use. The next try draws another.
        raise ConflictError
    await write.emit(RoomChanged(None, record))
    return record


async def commit(write: Write, old: Record, new: Record, *, by: str | None = None) -> Record:
    """`by` is whose action this is, which tells a declined offer from a withdrawn one."""
    new = (await write.emit(RoomChanging(old, new))).record
    if new == old:
        return old
    if new.room.game != old.room.game:
        new = (await write.emit(GameStarted(new))).record
    elif old.room.status is Status.PLAYING and new.room.status is Status.FINISHED:
        new = (await write.emit(GameFinished(new))).record
    new = await append(write, new, event_between(old.room, new.room, write.now))
    if (columns := _seldom_changed(new)) != _seldom_changed(old):
        await DB.run(_RECLASSIFY, *columns.values(), new.room.id)
    await write.emit(RoomChanged(old, new, by))
    return new


async def append(write: Write, record: Record, event: Event) -> Record:
    """Store `record` as the state after `event`, unless another event has taken its number."""
    (stored,) = await append_each(write, [(record, event)])
    return stored


async def append_each(write: Write, steps: Sequence[tuple[Record, Event]]) -> list[Record]:
    records, rooms, events = [], [], []
    for record, event in steps:
        record, room = record.changed(seq=event.seq), record.room.id
        records.append(record)
        rooms.append((*_progress(record, write.now).values(), room, event.seq - 1))
        events.append((room, event.seq, event.at, msgspec.json.encode(event).decode()))
        write.broadcast(room_topic(room), event)
    if await DB.change_each(_ADVANCE, rooms) < len(rooms):
        raise ConflictError
    await DB.change_each(_ADD_EVENT, events)
    return records


def _progress(record: Record, now: float) -> dict[str, Any]:
    """The columns that change with each move, in the order of `_ADVANCE`."""
    return {
        "seq": record.room.seq,
        "to_move": record.to_move,
        "deadline": record.wakes_at,
        "changed_at": now,
        "record": msgspec.json.encode(record).decode(),
    }


def _seldom_changed(record: Record) -> dict[str, Any]:
    """In the order of `_RECLASSIFY`. SQLite rewrites a column's indexes whenever it is set."""
    status, settings = record.room.status, record.room.settings
    return {
        "status": status.value,
        "opponent": record.opponent,
        "listed": settings.listed and (settings.spectators or status is Status.WAITING),
    }
