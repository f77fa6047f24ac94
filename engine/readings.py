"""What the networks read from a position: what each point sees along each of its lines."""

from functools import cache
from itertools import accumulate
from operator import itemgetter
from struct import pack

import numpy as np
from numpy.typing import NDArray

from engine.position import Grid, Memo, Position
from engine.shapes import ARMS, TAKEN, pattern_of
from engine.views import SIGHTS
from engine.weights import Floats

# A *reading* is a point's two sights in order, from X's side. The last one means a stone.
# Diagonals have a second set of them.
READINGS = len(SIGHTS) ** 2 + 1
STONE = READINGS - 1


class _Reader:
    """Gathers a position's readings. A *slot* is a place in all the lines laid end to end."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._lines = Memo(self._read_line)
        self._sights = {
            (pattern_of("", x), pattern_of("", o)): number for number, (x, o) in enumerate(SIGHTS)
        }
        starts = [0, *accumulate(map(len, grid.lines))]
        # By direction and cell.
        self.slots = np.array([[starts[n] + i for n, i in at] for at in grid.through]).T.copy()
        # The cell in each slot, after a spare one that lets a running sum start before the first.
        self.cells = np.array([0, *(cell for line in grid.lines for cell in line)])

    def _read_line(self, key: int) -> bytes:
        sights, arms = self._sights, len(ARMS)
        start = READINGS * self._grid.is_diagonal(key)
        readings = [
            start + STONE
            if x == TAKEN
            else start + sights[x // arms, o // arms] * len(SIGHTS) + sights[x % arms, o % arms]
            for x, o in zip(*self._grid.patterns[key], strict=True)
        ]
        return pack(f"{len(readings)}n", *readings)

    def __call__(self, position: Position) -> NDArray[np.intp]:
        """The readings, by direction and cell."""
        joined = b"".join(itemgetter(*position.keys)(self._lines))
        readings: NDArray[np.intp] = np.frombuffer(joined, np.intp)[self.slots]
        return readings


reader_of = cache(_Reader)


def add_directions(rows: Floats) -> Floats:
    """Overwrites `rows`."""
    halves = rows[:2]
    halves += rows[2:]
    total: Floats = halves[0]
    total += halves[1]
    return total
