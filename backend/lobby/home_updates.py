"""Tells each player's home of changes to their rooms."""

from msgspec import Struct

from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.rooms.hooks import PlainMovesPlayed, RoomChanged
from backend.rooms.record import Record
from backend.wire.rooms import Status


class Progressed(Struct, frozen=True, tag="progressed"):
    """A game goes on, so its card can be replaced without reading the database."""

    record: Record


async def after_change(write: Write, hook: RoomChanged) -> None:
    old, new = hook.old, hook.new
    if old and _shown(old) == _shown(new):
        return
    goes_on = old and old.room.status is new.room.status is Status.PLAYING
    for person in new.people:
        write.broadcast(home_topic(person), Progressed(new) if goes_on else Stale())


async def after_plain_moves(write: Write, hook: PlainMovesPlayed) -> None:
    for record in hook.records:
        message = Progressed(record)
        for seat in record.room.seats:
            write.broadcast(home_topic(seat.user.id), message)


def _shown(record: Record) -> object:
    seats = [(seat.vacation_until, seat.rating) for seat in record.room.seats]
    return record.course, record.reminded, seats
