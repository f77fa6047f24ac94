"""Choosing the next puzzle to train on."""

from collections.abc import Sequence
from random import Random

from puzzles.puzzle import Puzzle, Theme
from web.py.puzzles.progress import PuzzleProgress

_SHIFTS = {"easier": -350, "normal": 0, "harder": 300}
# A newcomer starts on the easiest, and reaches their rating after about ten puzzles.
_FIRST_TARGET, _RAMP = 850, 70
_NEAREST = 12


def next_puzzle(
    puzzles: Sequence[Puzzle], progress: PuzzleProgress, theme: Theme | None, rng: Random
) -> Puzzle | None:
    """One near the player's rating. None is repeated until all of the theme have been tried."""
    fitting = [puzzle for puzzle in puzzles if not theme or theme in puzzle.themes]
    fresh = [puzzle for puzzle in fitting if puzzle.id not in progress.tried]
    if not fresh:
        return rng.choice(fitting) if fitting else None
    target = min(progress.rating, _FIRST_TARGET + _RAMP * len(progress.tried))
    target += _SHIFTS[progress.difficulty]
    fresh.sort(key=lambda puzzle: abs(puzzle.rating - target))
    return rng.choice(fresh[:_NEAREST])
