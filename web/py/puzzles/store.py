"""Keeps the player's progress in puzzles, and tells others of each first try."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from time import time

from backend.wire.elo import Rating
from backend.wire.practice import CLEARED, MARKS_A_DAY, Chosen, Day, Difficulty, Practice, Rated
from engine.rules import Point
from puzzles.puzzle import Puzzle
from web.py.progress.practice import PracticeStore
from web.py.progress.tabs import practice_store
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.progress import PuzzleProgress
from web.py.shell.app import App


@dataclass(frozen=True)
class FirstTry:
    puzzle: Puzzle
    moves: tuple[Point, ...]
    """The solution, with the replies. Empty if the try failed, or took a hint."""
    community: bool


class PuzzleStore:
    def __init__(self, store: PracticeStore) -> None:
        self.store = store
        self.on_first_try: list[Callable[[FirstTry], None]] = []
        self._last = Practice(), PuzzleProgress()

    @property
    def progress(self) -> PuzzleProgress:
        if (practice := self.store.progress()) is not self._last[0]:
            self._last = practice, PuzzleProgress.of(practice)
        return self._last[1]

    def note(self, attempt: Attempt, *, community: bool) -> bool:
        """Take in an attempt that is solved or has gone wrong. Was it the first at its puzzle?"""
        puzzle, clean, old = attempt.puzzle, attempt.is_clean, self.store.progress()
        first, rated = puzzle.id not in old.puzzles, old.rating
        if first and not community:
            rating = Rating(rated.points, len(old.puzzles)).after(clean, Rating(puzzle.rating))
            rated = Rated(_time_after(rated.at), rating.points)
        place = CLEARED if clean or community else max(old.puzzles.values(), default=0) + 1
        self.store.record(Practice(puzzles={puzzle.id: place}, rating=rated))
        for listener in self.on_first_try if first else ():
            listener(FirstTry(puzzle, attempt.moves if clean else (), community))
        return first

    def mark_day(self, day: date, marks: Iterable[Mark], *, solved: bool, on_time: bool) -> None:
        """Add to the marks of a daily puzzle, from any visit or tab, until it is solved."""
        old = self.store.progress().days.get(day, Day())
        if not old.solved:
            text = old.marks + "".join(mark.value for mark in marks)
            if len(text) > MARKS_A_DAY:
                text = (text.lstrip(Mark.RIGHT.value) or text)[:MARKS_A_DAY]
            self.store.record(Practice(days={day: Day(text, solved, solved and on_time)}))

    def choose(self, difficulty: Difficulty) -> None:
        at = _time_after(self.store.progress().training.at)
        self.store.record(Practice(training=Chosen(at, difficulty)))

    def take_rating(self, points: int) -> None:
        """An account's rating, from the server, replaces the one worked out here."""
        if points != (old := self.store.progress().rating).points:
            self.store.record(Practice(rating=Rated(_time_after(old.at), points)))


def puzzle_store(app: App) -> PuzzleStore:
    """For `App.shared`."""
    return PuzzleStore(app.shared(practice_store))


def _time_after(earlier: int) -> int:
    """Now, unless another device's clock is ahead."""
    return max(int(time()), earlier + 1)
