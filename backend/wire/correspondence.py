"""Conditional moves and vacations."""

from msgspec import Struct

LINES_MAX = 20
LINE_MOVES_MAX = 20
VACATION_DAYS = 30

Line = tuple[str, ...]


class Plan(Struct, frozen=True):
    """Each line is the opponent's move at `ply`, my answer, and so on, ending with an answer.

    `game` keeps a late copy out of the rematch.
    """

    ply: int
    lines: tuple[Line, ...]
    game: str | None = None


class Vacation(Struct, frozen=True):
    """During a vacation, `until` is when the allowance will run out."""

    days_left: int
    until: float | None
