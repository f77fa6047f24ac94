"""Loads a room, and commits a step with all that follows from it."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from piccolo.custom_types import Combinable

from backend.bus import Progressed, Stale, home_topic, room_topic
from backend.correspondence import pauses, plans
from backend.correspondence.allowance import vacation_of
from backend.database.conf import DB
from backend.games import archive, standings
from backend.node import ConflictError, Write
from backend.notices import posting
from backend.refusals import require
from backend.rooms.record import Record, event_between
from backend.rooms.tables import EventRow, RoomRow
from backend.voice.tables import CallerRow
from backend.wire.clocks import Pace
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
_ADD_EVENT = "INSERT INTO event (room, seq, at, body) VALUES (?, ?, ?, ?)"

UNFINISHED = RoomRow.status.is_in([Status.WAITING.value, Status.PLAYING.value])
PLAYING = RoomRow.status == Status.PLAYING.value


def rooms_of(person: str, among: Combinable | None = None) -> Combinable:
    """`among` is asked of each seat, or SQLite would go by its index, through everyone's rooms."""
    hosted, joined = RoomRow.host == person, RoomRow.opponent == person
    return hosted & among | joined & among if among else hosted | joined


def calls_of(*people: str) -> Combinable:
    """The rooms whose call one of `people` is in, is admitted to, or asks to join."""
    return RoomRow.id.is_in(
        CallerRow.select(CallerRow.room).where(CallerRow.person.is_in([*people]))
    )


async def load(room: str) -> Record:
    rows = await DB.run("SELECT record FROM room WHERE id = ?", room)
    require(rows, ErrorCode.NO_SUCH_ROOM)
    return _RECORDS.decode(rows[0]["record"])


async def in_sight(rooms: Iterable[str]) -> list[Record]:
    """Those of `rooms` that both players are looking at."""
    rows = await DB.run_each(_IN_SIGHT, [(room,) for room in rooms])
    return [_RECORDS.decode(row["record"]) for row in rows]


async def find(*conditions: Combinable, latest: int | None = None) -> list[Record]:
    query = RoomRow.select(RoomRow.record).where(*conditions)
    if latest:
        query = query.order_by(RoomRow.changed_at, ascending=False).limit(latest)
    return [_RECORDS.decode(row["record"]) for row in await query]


async def events_between(room: str, after: int, until: int) -> list[Event]:
    rows = await (
        EventRow.select(EventRow.body)
        .where(EventRow.room == room, EventRow.seq > after, EventRow.seq <= until)
        .order_by(EventRow.seq)
    )
    return [_EVENTS.decode(row["body"]) for row in rows]


async def insert(write: Write, record: Record) -> None:
    record = record.changed(seats=await standings.rated_seats(record.room))
    columns = _standing(record) | _progress(record, write.now)
    row = RoomRow(id=record.room.id, code=record.code, host=record.room.host.id, **columns)
    if not await RoomRow.insert(row).on_conflict(action="DO NOTHING"):
        # The code is in use. The next try draws another.
        raise ConflictError
    await _tell_players(write, None, record)


async def commit(write: Write, old: Record, new: Record, *, by: str | None = None) -> Record:
    """A game that begins gets its players' ratings, and one that ends is rated and filed.

    `by` is whose action this is, which tells an offer that is declined from one that is withdrawn.
    """
    if new.room.settings.pace is Pace.CORRESPONDENCE:
        new = await _by_correspondence(old, new, write.now)
    if new == old:
        return old
    if new.room.game != old.room.game:
        new = new.changed(seats=await standings.rated_seats(new.room))
    elif new.room.result and not old.room.result:
        new = new.changed(seats=await archive.file_game(new.room, write.now))
    new = await append(write, new, event_between(old.room, new.room, write.now))
    if (standing := _standing(new)) != _standing(old):
        await RoomRow.update(**standing).where(RoomRow.id == new.room.id)
    await _tell_players(write, old, new, by)
    if new.roster != old.roster:
        await _index_callers(old, new)
        write.tell(room_topic(new.room.id), new.call)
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
        write.tell(room_topic(room), event)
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


def _standing(record: Record) -> dict[str, Any]:
    """Those that seldom change. SQLite rewrites a column's indexes whenever it is set."""
    status, settings = record.room.status, record.room.settings
    return {
        "status": status.value,
        "opponent": record.opponent,
        "listed": settings.listed and (settings.spectators or status is Status.WAITING),
    }


async def _index_callers(old: Record, new: Record) -> None:
    room, before, after = new.room.id, old.roster.people, new.roster.people
    for person in before - after:
        await CallerRow.delete().where(CallerRow.room == room, CallerRow.person == person)
    for person in after - before:
        await CallerRow.insert(CallerRow(room=room, person=person))


async def _by_correspondence(old: Record, new: Record, now: float) -> Record:
    if new.course != old.course:
        await plans.discard(new.room.id)
    if new.room.game != old.room.game:
        for person in new.people:
            new = pauses.away(new, person, (await vacation_of(person, now)).until)
    return pauses.settled(new, now)


async def _tell_players(
    write: Write, old: Record | None, new: Record, by: str | None = None
) -> None:
    def news(record: Record) -> object:
        vacations = [seat.vacation_until for seat in record.room.seats]
        return record.course, record.reminded, vacations

    noticed = await posting.post(old, new, write.now, by)
    if old and news(old) == news(new) and not noticed:
        return
    goes_on = old and old.room.status is new.room.status is Status.PLAYING
    for person in new.people:
        only_this_room = goes_on and person not in noticed
        write.tell(home_topic(person), Progressed(new) if only_this_room else Stale())
