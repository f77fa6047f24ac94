"""Positions that are turns or mirror images of each other, under one name.

A shifted position is another position, since the edge blocks.
"""

from collections.abc import Iterable

from engine.openings.images import symmetries
from engine.rules import COLUMNS, Board, Point


class Canonical:
    """A board in the orientation that all its images share. `key` names it.

    Keys are stored, in the book and in the server's database, so their form must not change.
    """

    def __init__(self, board: Board) -> None:
        self._size, count = board.size, len(board.x)
        images = symmetries(board.size, (*board.x, *board.o))
        names = [f"{_name(image[:count])}-{_name(image[count:])}" for image in images]
        least = min(names)
        self.key = f"{board.size}{board.turn.value}{least}"
        # There are several if the position is itself symmetrical.
        self._ways = [way for way, name in enumerate(names) if name == least]

    def inward(self, move: Point) -> Point:
        """A move on the board, in the shared orientation. Moves that are alike become one."""
        images = symmetries(self._size, (move,))
        return min(images[way][0] for way in self._ways)

    def outward(self, move: Point) -> Point:
        """A move on the board that `inward` takes to this one."""
        images = symmetries(self._size, (move,))
        return max(image for (image,) in images if self.inward(image) == move)


def _name(stones: Iterable[Point]) -> str:
    return "".join(COLUMNS[col] + COLUMNS[row] for col, row in sorted(stones))
