"""A room as it is stored: what everyone sees, and what only the server knows."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from backend.rooms import clock
from backend.voice.roster import RoomCall, Roster
from backend.wire.clocks import Pace
from backend.wire.events import Changes, Moved, Updated
from backend.wire.rooms import Room, Seat, Status
from engine.rules import Side

WAITS_FOR = {Pace.LIVE: clock.DAY, Pace.CORRESPONDENCE: 14 * clock.DAY}


class Record(Struct, frozen=True):
    """`lag` is what each side has been forgiven in this game."""

    room: Room
    code: str
    opened_at: float
    removed: tuple[str, ...] = ()
    lag: dict[Side, float] = {}
    roster: Roster = Roster()

    def changed(self, **fields: Any) -> "Record":
        return replace(self, room=replace(self.room, **fields))

    def with_seats(self, change: Callable[[Seat], Seat]) -> "Record":
        return self.changed(seats=tuple(map(change, self.room.seats)))

    @property
    def opponent(self) -> str | None:
        """Who has the second seat, or is invited to it."""
        room = self.room
        return room.invited.id if room.invited else room.seats[1].user.id if room.game else None

    @property
    def call(self) -> RoomCall:
        return RoomCall(self.room.seq, tuple(seat.user.id for seat in self.room.seats), self.roster)

    @property
    def wakes_at(self) -> float | None:
        """When the room next changes by itself."""
        return min(filter(None, (self.deadline, self.roster.lapses_at)), default=None)

    @property
    def deadline(self) -> float | None:
        """When the wait or the game ends. A flag waits for a move that may be on its way."""
        room = self.room
        if room.status is Status.WAITING:
            return self.opened_at + WAITS_FOR[room.settings.pace]
        if room.status is Status.PLAYING and room.clocks:
            allowance = clock.lag_allowance(self.lag.get(room.turn, 0.0))
            return clock.runs_out_at(room.clocks, room.turn) + allowance
        return None


def event_between(old: Room, new: Room, now: float) -> Moved | Updated:
    changed = {
        name: getattr(new, name)
        for name in Changes.__struct_fields__
        if getattr(new, name) != getattr(old, name)
    }
    if len(new.moves) > len(old.moves):
        del changed["moves"]
        return Moved(old.seq + 1, now, len(old.moves), new.moves[-1], Changes(**changed))
    return Updated(old.seq + 1, now, Changes(**changed))
