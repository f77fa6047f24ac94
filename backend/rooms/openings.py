"""What a balanced opening and Swap2 do to a room. Pure."""

from random import Random

from msgspec.structs import replace

from backend.rooms.record import Record
from backend.wire.rooms import Room
from engine.openings import balanced
from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Swap2
from engine.rules import Side


def dealt(room: Room, game: str) -> tuple[str, ...]:
    """The stones that `game` starts with. Its random id picks them, and a rematch keeps them."""
    if room.settings.opening is not Opening.BALANCED:
        return ()
    return room.moves[: room.dealt] or tuple(map(str, balanced.deal(room.size, Random(game))))


def chosen(record: Record, choice: Choice) -> Record:
    """No clock has been used up and no offer made yet, so little has to follow a swap of seats."""
    room = record.room
    course = Swap2(room.choices).after(choice, len(room.moves))
    record = replace(record, reminded=False).changed(choices=course.choices)
    if course.opener_side is not Side.O:
        return record
    lag, held = (
        {side.other: seconds for side, seconds in by_side.items()}
        for by_side in (record.lag, record.held)
    )
    record = replace(record, lag=lag, held=held)
    return record.with_seats(lambda seat: replace(seat, side=seat.side and seat.side.other))
