"""A room as it is stored: what everyone sees, and what only the server knows."""

from collections.abc import Callable
from enum import Enum
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from backend.rooms import clock
from backend.rooms.voice.roster import RoomCall, Roster
from backend.wire.clocks import Pace
from backend.wire.events import Changes, Moved, Updated
from backend.wire.rooms import Room, Seat, Status
from engine.openings.swap2 import Choice
from engine.rules import Side

WAITS_FOR = {Pace.LIVE: clock.DAY, Pace.CORRESPONDENCE: 14 * clock.DAY}
REMINDER_SHARE = 1 / 5
_changeable = attrgetter(*Changes.__struct_fields__)


class Source(Enum):
    """How a game came about."""

    INVITATION = "invitation"
    REMATCH = "rematch"
    PAIRING = "pairing"
    TOURNAMENT = "tournament"


class Record(Struct, frozen=True):
    """`lag` is what each side has been forgiven in this game. `reminded` is for this turn.

    `recount_at` is set while a crowd's comings and goings have yet to be shown.
    `held` has the time until which a side's clock waits for them after an outage.
    Absences have been excused for the outages up to `excused_until`.
    `times` has the mover's clock after each move, where a takeback may need it.
    """

    room: Room
    code: str
    opened_at: float
    removed: tuple[str, ...] = ()
    lag: dict[Side, float] = {}
    reminded: bool = False
    roster: Roster = Roster()
    recount_at: float | None = None
    held: dict[Side, float] = {}
    times: tuple[float, ...] = ()
    excused_until: float = 0.0
    source: Source = Source.INVITATION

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
    def people(self) -> list[str]:
        return list(filter(None, (self.room.host.id, self.opponent)))

    @property
    def to_move(self) -> str | None:
        room = self.room
        return room.seat_on(room.actor).user.id if room.status is Status.PLAYING else None

    @property
    def course(self) -> tuple[Status, tuple[str, ...], tuple[Choice, ...]]:
        """How far things have got. It changes with every move, choice, takeback, start and end."""
        return self.room.status, self.room.moves, self.room.choices

    @property
    def call(self) -> RoomCall:
        players = tuple(seat.user.id for seat in self.room.seats)
        return RoomCall(self.room.seq, players, self.roster, self.room.chat_open)

    @property
    def due_at(self) -> float | None:
        """When a waiting room expires, a first move is too late, or the running clock runs out."""
        room = self.room
        if room.status is Status.WAITING:
            return self.opened_at + WAITS_FOR[room.settings.pace]
        if room.status is Status.PLAYING and room.first_move:
            return room.first_move.due_at
        if room.status is Status.PLAYING and room.clocks:
            return clock.runs_out_at(room.clocks, room.actor)
        return None

    @property
    def deadline(self) -> float | None:
        """When the server acts on `due_at`. A flag waits for a move that may be on its way."""
        due_at = self.due_at
        if due_at is None or self.room.status is not Status.PLAYING:
            return due_at
        return due_at + clock.lag_allowance(self.lag.get(self.room.actor, 0.0))

    @property
    def reminder_at(self) -> float | None:
        control = self.room.settings.clock
        if self.reminded or not (control and control.days and self.to_move and self.due_at):
            return None
        return self.due_at - REMINDER_SHARE * control.days * clock.DAY

    @property
    def wakes_at(self) -> float | None:
        """When the room next changes by itself."""
        times = [self.deadline, self.reminder_at, self.roster.lapses_at, self.recount_at]
        times += [seat.vacation_until for seat in self.room.seats]
        return min(filter(None, times), default=None)


def event_between(old: Room, new: Room, now: float) -> Moved | Updated:
    fields = zip(Changes.__struct_fields__, _changeable(old), _changeable(new), strict=True)
    changed = {
        name: value for name, before, value in fields if value is not before and value != before
    }
    if new.game == old.game and len(new.moves) == len(old.moves) + 1:
        del changed["moves"]
        return Moved(old.seq + 1, now, len(old.moves), new.moves[-1], Changes(**changed))
    return Updated(old.seq + 1, now, Changes(**changed))
