"""Loads a room, and commits a step with all that follows from it."""

from typing import Any

import msgspec
from piccolo.custom_types import Combinable

from backend.bus import Stale, home_topic, room_topic
from backend.correspondence import pauses, plans
from backend.correspondence.allowance import vacation_of
from backend.games import archive, standings
from backend.node import ConflictError, Write
from backend.notices import posting
from backend.refusals import RefusedError
from backend.rooms.record import Record, event_between
from backend.rooms.tables import EventRow, RoomRow
from backend.voice.tables import CallerRow
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import Event
from backend.wire.rooms import Status

_RECORDS = msgspec.json.Decoder(Record)
_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)

UNFINISHED = RoomRow.status.is_in([Status.WAITING.value, Status.PLAYING.value])


def rooms_of(person: str) -> Combinable:
    return (RoomRow.host == person) | (RoomRow.opponent == person)


def calls_of(*people: str) -> Combinable:
    """The rooms whose call one of `people` is in, is admitted to, or asks to join."""
    return RoomRow.id.is_in(
        CallerRow.select(CallerRow.room).where(CallerRow.person.is_in([*people]))
    )


async def load(room: str) -> Record:
    row = await RoomRow.select(RoomRow.record).where(RoomRow.id == room).first()
    if not row:
        raise RefusedError(ErrorCode.NO_SUCH_ROOM)
    return _RECORDS.decode(row["record"])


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
    row = RoomRow(id=record.room.id, code=record.code, **_columns(record, write.now))
    if not await RoomRow.insert(row).on_conflict(action="DO NOTHING"):
        # The code is in use. The next try draws another.
        raise ConflictError
    await _tell_players(write, None, record)


async def commit(write: Write, old: Record, new: Record) -> Record:
    """A game that begins gets its players' ratings, and one that ends is rated and filed."""
    if new.room.settings.pace is Pace.CORRESPONDENCE:
        new = await _by_correspondence(old, new, write.now)
    if new == old:
        return old
    if new.room.game != old.room.game:
        new = new.changed(seats=await standings.rated_seats(new.room))
    elif new.room.result and not old.room.result:
        new = new.changed(seats=await archive.file_game(new.room, write.now))
    new = await append(write, new, event_between(old.room, new.room, write.now))
    await _tell_players(write, old, new)
    if new.roster != old.roster:
        await _index_callers(old, new)
        write.tell(room_topic(new.room.id), new.call)
    return new


async def append(write: Write, record: Record, event: Event) -> Record:
    """Store `record` as the state after `event`, unless another event has taken its number."""
    room = record.room.id
    record = record.changed(seq=event.seq)
    swapped = await (
        RoomRow.update(**_columns(record, write.now))
        .where(RoomRow.id == room, RoomRow.seq == event.seq - 1)
        .returning(RoomRow.id)
    )
    if not swapped:
        raise ConflictError
    body = msgspec.json.encode(event).decode()
    await EventRow.insert(EventRow(room=room, seq=event.seq, at=event.at, body=body))
    write.tell(room_topic(room), event)
    return record


def _columns(record: Record, now: float) -> dict[str, Any]:
    room, settings = record.room, record.room.settings
    return {
        "seq": room.seq,
        "status": room.status.value,
        "host": room.host.id,
        "opponent": record.opponent,
        "to_move": record.to_move,
        "listed": settings.listed and (settings.spectators or room.status is Status.WAITING),
        "deadline": record.wakes_at,
        "changed_at": now,
        "record": msgspec.json.encode(record).decode(),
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


async def _tell_players(write: Write, old: Record | None, new: Record) -> None:
    def news(record: Record) -> object:
        vacations = [seat.vacation_until for seat in record.room.seats]
        return record.course, record.reminded, vacations

    if not old or news(old) != news(new):
        await posting.post(old, new, write.now)
        for person in new.people:
            write.tell(home_topic(person), Stale())
