"""Keeps the player's progress in puzzles, and tells others of each first try."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from engine.rules import Point
from puzzles.puzzle import Puzzle
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.progress import Progress
from web.py.saved import Saved, Storage


@dataclass(frozen=True)
class FirstTry:
    puzzle: Puzzle
    moves: tuple[Point, ...]
    """The solution, with the replies. Empty if the try failed, or took a hint."""
    community: bool


class Notebook:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, "caro.puzzles", Progress)
        self.progress = self._saved.load()
        self.on_first_try: list[Callable[[FirstTry], None]] = []

    def change(self, how: Callable[[Progress], Progress]) -> None:
        # Read afresh, as another tab may have added to it.
        self.progress = how(self._saved.load())
        self._saved.save(self.progress)

    def note(self, attempt: Attempt, *, community: bool) -> bool:
        """Take in an attempt that is solved or has gone wrong. Was it the first at its puzzle?"""
        puzzle, clean = attempt.puzzle, attempt.is_clean
        first = puzzle.id not in self._saved.load().tried
        if community:
            self.change(lambda old: replace(old, tried=old.tried | {puzzle.id}))
        else:
            self.change(lambda old: old.after(puzzle, clean=clean))
        for listener in self.on_first_try if first else ():
            listener(FirstTry(puzzle, attempt.moves if clean else (), community))
        return first

    def take_rating(self, rating: int) -> None:
        """An account's rating, from the server, replaces the one worked out here."""
        if rating != self.progress.rating:
            self.change(lambda old: replace(old, rating=rating))
