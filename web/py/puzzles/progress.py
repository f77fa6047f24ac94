"""What this device knows of the player's puzzles. It is stored as `caro.puzzles`."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from backend.wire.elo import START, Rating
from puzzles.puzzle import Puzzle
from web.py.puzzles.attempt import Mark

Difficulty: TypeAlias = Literal["easier", "normal", "harder"]
_MOST_MARKS = 24


class Day(Struct, frozen=True):
    """How a daily puzzle was first solved."""

    marks: tuple[Mark, ...]
    on_time: bool


class Progress(Struct, frozen=True):
    rating: Annotated[int, Meta(ge=-10_000, le=10_000)] = START
    tried: frozenset[str] = frozenset()
    failed: tuple[str, ...] = ()
    """Oldest first. A puzzle leaves when it is solved with no wrong move and no hint."""
    days: dict[date, Day] = {}
    difficulty: Difficulty = "normal"

    def after(self, puzzle: Puzzle, *, clean: bool) -> Progress:
        """Only the first try at a puzzle is rated."""
        failed = tuple(other for other in self.failed if other != puzzle.id)
        rating = Rating(self.rating, len(self.tried))
        if puzzle.id not in self.tried:
            rating = rating.after(clean, Rating(puzzle.rating))
        return replace(
            self,
            rating=rating.points,
            tried=self.tried | {puzzle.id},
            failed=failed if clean else (*failed, puzzle.id),
        )

    def with_day(self, day: date, marks: Iterable[Mark], *, on_time: bool) -> Progress:
        solved = Day(tuple(marks)[-_MOST_MARKS:], on_time)
        return replace(self, days={day: solved} | self.days)

    def streak(self, today: date) -> int:
        """Days in a row solved on the day itself. It lasts until today's puzzle is missed."""
        kept = {day for day, solved in self.days.items() if solved.on_time}
        day, count = today if today in kept else today - timedelta(1), 0
        while day - timedelta(count) in kept:
            count += 1
        return count
