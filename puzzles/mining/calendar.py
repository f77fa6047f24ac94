"""Choosing the daily puzzles. It is done once, since a day that has passed must not change."""

from collections.abc import Sequence
from random import Random

from puzzles.puzzle import Puzzle

# Just over two years.
WEEKS = 105


def choose_days(puzzles: Sequence[Puzzle]) -> tuple[str, ...]:
    """The ids, from a Monday. Each weekday has its own band of ratings. Empty if too few."""
    fit = [puzzle for puzzle in puzzles if puzzle.length != 1]
    if len(fit) < 7 * WEEKS:
        return ()
    rng = Random(0)
    chosen = sorted(rng.sample(fit, 7 * WEEKS), key=lambda puzzle: (puzzle.rating, puzzle.length))
    bands = [rng.sample(chosen[day * WEEKS : (day + 1) * WEEKS], WEEKS) for day in range(7)]
    return tuple(puzzle.id for week in zip(*bands, strict=True) for puzzle in week)
