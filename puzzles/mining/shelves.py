"""What kinds of puzzle the collection should have, and how many of each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from puzzles.puzzle import RULE_THEMES, Puzzle, Theme
from puzzles.survey import LONGEST


@dataclass(frozen=True)
class Shelf:
    shortest: int
    longest: int
    count: int
    themes: frozenset[Theme] = frozenset(Theme)
    """A puzzle needs one of these."""
    nodes: int = 2_500
    """A position that takes more to survey is dropped: there is no lack of games."""

    def takes(self, length: int, themes: Collection[Theme]) -> bool:
        return self.shortest <= length <= self.longest and not self.themes.isdisjoint(themes)


DEFENCES = Shelf(0, 0, 405, nodes=3_000)
# A puzzle goes on the first that takes it and has room.
SHELVES = (
    Shelf(1, 5, 50, frozenset({Theme.OVERLINE})),
    Shelf(1, 5, 56, frozenset({Theme.EDGE})),
    Shelf(2, 5, 120, frozenset({Theme.FAR_END})),
    Shelf(1, 1, 140, RULE_THEMES),
    Shelf(2, 2, 160, RULE_THEMES),
    Shelf(1, 1, 200),
    Shelf(2, 2, 640),
    Shelf(3, 3, 950),
    Shelf(4, 4, 610),
    Shelf(5, 5, 270),
    Shelf(6, 6, 330, nodes=4_000),
    Shelf(7, LONGEST, 75, nodes=10_000),
    DEFENCES,
)


class Stock:
    """The room that is left on each shelf, with every count multiplied by `scale`."""

    def __init__(self, puzzles: Iterable[Puzzle], scale: float) -> None:
        self._room = {shelf: round(scale * shelf.count) for shelf in SHELVES}
        for puzzle in puzzles:
            self.add(puzzle)

    @property
    def wanted(self) -> int:
        return sum(self._room.values())

    @property
    def wants_wins(self) -> bool:
        return self.wanted > self._room[DEFENCES]

    def need(self, shelf: Shelf) -> float:
        return self._room[shelf] / shelf.count

    def shelf_for(self, length: int, themes: Collection[Theme]) -> Shelf | None:
        return next((s for s in SHELVES if self._room[s] and s.takes(length, themes)), None)

    def add(self, puzzle: Puzzle) -> bool:
        """Whether there was room for it."""
        if shelf := self.shelf_for(puzzle.length, puzzle.themes):
            self._room[shelf] -= 1
        return bool(shelf)
