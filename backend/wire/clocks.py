"""Time controls, and the reading of a running clock."""

from enum import Enum

from msgspec import Struct

from engine.rules import Side

SECONDS_MAX = 3 * 3600
INCREMENT_MAX = 180
PER_MOVE_MAX = 3600
DAYS = (1, 3, 7, 14)


class Pace(Enum):
    """Each has its own rating."""

    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class TimeControl(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of: `seconds` with `increment`; `per_move`, in seconds; `days` for each move."""

    seconds: int | None = None
    increment: int = 0
    per_move: int | None = None
    days: int | None = None


class Clocks(Struct, frozen=True):
    """The seconds that each side had at the time `since`.

    The running clock stands still until `paused_until`: while its owner is on vacation, or has
    yet to come back after a fault of the server.
    """

    x: float
    o: float
    running: Side | None
    since: float
    paused_until: float | None = None

    @property
    def runs_from(self) -> float:
        return max(self.since, self.paused_until or self.since)

    def left(self, side: Side, now: float) -> float:
        had = self.x if side is Side.X else self.o
        spent = max(0.0, now - self.runs_from) if side is self.running else 0.0
        return max(0.0, had - spent)
