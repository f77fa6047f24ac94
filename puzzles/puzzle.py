"""A puzzle, as it is shipped, exported and sent."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from msgspec import Struct

from engine.rules import Board, Point, Side


class Theme(Enum):
    """`puzzles.themes` says what earns each."""

    FIVE = "five"
    OPEN_FOUR = "open-four"
    FOUR_FOUR = "four-four"
    FOUR_THREE = "four-three"
    THREE_THREE = "three-three"
    FOURS = "fours"
    THREES = "threes"
    QUIET_MOVE = "quiet-move"
    COUNTER_FOUR = "counter-four"
    DEAD_FIVE = "dead-five"
    OVERLINE = "overline"
    EDGE = "edge"
    FAR_END = "far-end"
    DEFENCE = "defence"


# The themes of a puzzle that would not be the same under the freestyle rule.
RULE_THEMES = frozenset({Theme.DEAD_FIVE, Theme.OVERLINE, Theme.EDGE, Theme.FAR_END})


class Puzzle(Struct, frozen=True):
    id: str
    size: int
    x: tuple[str, ...]
    o: tuple[str, ...]
    to_move: Side
    length: int
    """The solver's moves, the winning stone included. 0 asks for the only defence."""
    wins: tuple[str, ...]
    """Every first move that wins within `length`; in a defence, every move that saves."""
    themes: tuple[Theme, ...]
    rating: int

    @property
    def board(self) -> Board:
        x, o = (map(Point.parse, names) for names in (self.x, self.o))
        return Board.set_up(self.size, x, o, self.to_move)

    @property
    def is_defence(self) -> bool:
        return not self.length


def names(points: Iterable[Point]) -> tuple[str, ...]:
    return tuple(map(str, sorted(points)))
