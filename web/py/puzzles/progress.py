"""The player's progress in puzzles, as the screens read it."""

from __future__ import annotations

from datetime import date, timedelta

from msgspec import Struct

from backend.wire.elo import START
from backend.wire.practice import CLEARED, Day, Difficulty, Practice


class PuzzleProgress(Struct, frozen=True):
    rating: int = START
    tried: frozenset[str] = frozenset()
    failed: tuple[str, ...] = ()
    """Oldest first. A puzzle leaves for good when it is solved with no wrong move and no hint."""
    days: dict[date, Day] = {}
    """Those whose puzzle is solved."""
    difficulty: Difficulty = "normal"
    bests: dict[str, int] = {}

    @classmethod
    def of(cls, practice: Practice) -> PuzzleProgress:
        failed = sorted((at, puzzle) for puzzle, at in practice.puzzles.items() if at != CLEARED)
        return cls(
            practice.rating.points,
            frozenset(practice.puzzles),
            tuple(puzzle for _at, puzzle in failed),
            {day: result for day, result in practice.days.items() if result.solved},
            practice.training.difficulty,
            practice.bests,
        )

    def streak(self, today: date) -> int:
        """Days in a row solved on the day itself. It lasts until today's puzzle is missed."""
        kept = {day for day, solved in self.days.items() if solved.on_time}
        day, count = today if today in kept else today - timedelta(1), 0
        while day - timedelta(count) in kept:
            count += 1
        return count
