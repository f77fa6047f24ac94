"""What a vacation does to a game. Pure."""

from msgspec.structs import replace

from backend.rooms import clock
from backend.rooms.record import Record
from backend.wire.rooms import Seat, Status


def away(record: Record, person: str, until: float | None) -> Record:
    return record.with_seats(
        lambda seat: replace(seat, vacation_until=until) if seat.user.id == person else seat
    )


def settled(record: Record, now: float) -> Record:
    """Vacations that are over leave the seats, and the running clock follows its owner's."""
    playing = record.room.status is Status.PLAYING

    def current(seat: Seat) -> Seat:
        lasts = playing and seat.vacation_until is not None and seat.vacation_until > now
        return seat if lasts else replace(seat, vacation_until=None)

    record = record.with_seats(current)
    room = record.room
    if not (playing and room.clocks):
        return record
    until = room.seat_on(room.actor).vacation_until
    return record.changed(clocks=clock.paused(room.clocks, until, now))
