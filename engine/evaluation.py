"""A judgement of a position without search: which moves look good, and who stands better."""

from array import array
from functools import cache
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.position import Grid, Memo, Position
from engine.shapes import TAKEN, Shape, shape


class Evaluation(NamedTuple):
    policy: NDArray[np.float32]
    """For each cell, the logarithm of its promise, up to a constant; -inf where it is taken."""
    value: float
    """From -1 to 1, for the side to move."""


class Evaluator(Protocol):
    def __call__(self, position: Position, /) -> Evaluation: ...


class PatternReader:
    """Gathers a position's patterns into an array indexed by colour, direction and cell."""

    def __init__(self, grid: Grid) -> None:
        self._bytes = Memo(lambda key: array("H", chain(*grid.patterns[key])).tobytes())
        starts = np.cumsum([0] + [2 * len(line) for line in grid.lines])
        places = [
            [
                [starts[line] + c * len(grid.lines[line]) + i for line, i in at]
                for at in grid.through
            ]
            for c in (0, 1)
        ]
        self._places = np.array(places).transpose(0, 2, 1).copy()

    def __call__(self, position: Position) -> NDArray[np.uint16]:
        joined = b"".join(map(self._bytes.__getitem__, position.keys))
        return np.frombuffer(joined, np.uint16).take(self._places)


pattern_reader = cache(PatternReader)

_STRENGTH = {
    Shape.DEAD: 0.0,
    Shape.ONE: 0.05,
    Shape.OPEN_ONE: 0.12,
    Shape.TWO: 0.35,
    Shape.OPEN_TWO: 0.9,
    Shape.THREE: 1.0,
    Shape.OPEN_THREE: 2.2,
    Shape.FOUR: 2.0,
    Shape.OPEN_FOUR: 3.5,
    Shape.WIN: 4.0,
}


class HandMade:
    """Adds up the shapes that a stone would make, and squares the sum: crossings win."""

    def __init__(self) -> None:
        self._strength = np.array([_STRENGTH[shape(p)] for p in range(TAKEN + 1)], np.float32)

    def __call__(self, position: Position) -> Evaluation:
        patterns = pattern_reader(position.grid)(position)
        strength = self._strength.take(patterns).sum(axis=1)
        mine, theirs = strength[position.turn], strength[1 - position.turn]
        policy = 1.7 * mine + 1.2 * theirs
        policy[patterns[0, 0] == TAKEN] = -np.inf
        attack, danger = float(mine @ mine), float(theirs @ theirs)
        lead = (1.2 * attack - danger) / (attack + danger + 60)
        return Evaluation(policy, float(np.tanh(2.5 * lead)))
