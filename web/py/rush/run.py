"""A run of puzzles, and its clock. Times are passed in, as readings of the device's clock."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.practice import RunKind
from puzzles.puzzle import Puzzle

RUSH_SECONDS = 180
MISTAKES: dict[RunKind, int] = {"rush": 3, "streak": 1}
_SKIPS: dict[RunKind, int] = {"rush": 0, "streak": 1}
# The rating aimed at, and how much it rises with each puzzle.
_EASIEST = 800
_RISE: dict[RunKind, int] = {"rush": 40, "streak": 30}
_NEAREST = 15


class Result(Enum):
    SOLVED = "solved"
    FAILED = "failed"
    SKIPPED = "skipped"


class Run(Struct, frozen=True):
    kind: RunKind
    puzzle: str | None
    """The id of the one to solve. None once the run is over."""
    best_before: int = 0
    results: tuple[tuple[str, Result], ...] = ()
    seconds: float = RUSH_SECONDS
    """What the clock had left at `running_since`. A streak ignores it."""
    running_since: float | None = None

    def count(self, wanted: Result) -> int:
        return sum(result is wanted for _id, result in self.results)

    @property
    def score(self) -> int:
        return self.count(Result.SOLVED)

    @property
    def is_timed(self) -> bool:
        return self.kind == "rush"

    @property
    def is_out_of_mistakes(self) -> bool:
        return self.count(Result.FAILED) >= MISTAKES[self.kind]

    @property
    def is_out_of_time(self) -> bool:
        return not (self.puzzle or self.seconds)

    @property
    def can_skip(self) -> bool:
        return bool(self.puzzle) and self.count(Result.SKIPPED) < _SKIPS[self.kind]

    def seconds_left(self, now: float) -> float:
        """Setting the device's clock back gains nothing beyond what was left at the last move."""
        spent = 0 if self.running_since is None else max(now - self.running_since, 0)
        return max(self.seconds - spent, 0)

    def paused(self, now: float) -> Run:
        """While the computer judges a move, so that a slow phone costs no time."""
        return replace(self, seconds=self.seconds_left(now), running_since=None)

    def resumed(self, now: float) -> Run:
        is_waiting = self.is_timed and self.puzzle and self.running_since is None
        return replace(self, running_since=now) if is_waiting else self

    def ended(self, now: float) -> Run:
        return replace(self.paused(now), puzzle=None)

    def after(self, result: Result, puzzles: Sequence[Puzzle], rng: Random) -> Run:
        """With the present puzzle's result, and the next puzzle if the run goes on."""
        assert self.puzzle
        run = replace(self, puzzle=None, results=(*self.results, (self.puzzle, result)))
        return run if run.is_out_of_mistakes else run.dealt(puzzles, rng)

    def dealt(self, puzzles: Sequence[Puzzle], rng: Random) -> Run:
        """One near the rating that the run has reached, and not yet seen in it."""
        seen = {puzzle_id for puzzle_id, _result in self.results}
        target = _EASIEST + _RISE[self.kind] * len(self.results)
        fresh = [puzzle for puzzle in puzzles if puzzle.id not in seen]
        if not fresh:
            return replace(self, puzzle=None)
        reach = sorted(abs(puzzle.rating - target) for puzzle in fresh)[:_NEAREST][-1]
        near = [puzzle for puzzle in fresh if abs(puzzle.rating - target) <= reach]
        return replace(self, puzzle=rng.choice(near).id)


class Runs(Struct, frozen=True):
    """The latest of each kind on this device, so that a reload goes on with it."""

    latest: dict[RunKind, Run] = {}
