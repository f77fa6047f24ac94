"""Two fixed facts about a point on a line: how much it matters, and which points it works with."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.shapes import ARMS, REACH, TAKEN, arms, pattern_of, shape
from engine.views import SIGHTS

_SHAPE_INTEREST = (0, 0, 1, 5, 9, 14, 19, 24, 30, 30)
# For a stone next to the point, and for one beyond that.
_STONE_INTEREST = (3, 1)
_FIVE = 5
_NEAR = 2


def _interest(pattern: int) -> int:
    stones = (
        worth
        for arm in arms(pattern)
        for worth, point in zip(_STONE_INTEREST, arm, strict=False)
        if point == "X"
    )
    return _SHAPE_INTEREST[shape(pattern)] + sum(stones)


def _spans(back: str, ahead: str) -> tuple[int, int, int, int]:
    """How far back and ahead the fullest fives through a point reach, and how far any five does.

    Where no five has a stone yet, the first span is that of the nearest points.
    """
    behind, before = min(len(back), REACH - 1), min(len(ahead), REACH - 1)
    stones = {
        start: back.count("X", 0, start) + ahead.count("X", 0, _FIVE - 1 - start)
        for start in range(_FIVE - 1 - before, behind + 1)
    }
    if not stones:
        return 0, 0, 0, 0
    if not (most := max(stones.values())):
        return min(behind, _NEAR), min(before, _NEAR), behind, before
    fullest = [start for start, count in stones.items() if count == most]
    return fullest[-1], _FIVE - 1 - fullest[0], behind, before


def patterns_by_sights() -> NDArray[np.intp]:
    """By the sights back and ahead, and the side."""
    numbers = np.array([[pattern_of("", arm) for arm in sight] for sight in SIGHTS])
    patterns: NDArray[np.intp] = numbers[:, None] * len(ARMS) + numbers
    return patterns


@cache
def interests() -> NDArray[np.intp]:
    """By the sights back and ahead. A point's interest is the sum over its four lines."""
    by_pattern = np.array([_interest(pattern) for pattern in range(TAKEN)])
    total: NDArray[np.intp] = by_pattern[patterns_by_sights()].sum(axis=2)
    return total


@cache
def spans() -> NDArray[np.int16]:
    """By the sights back and ahead, the side, the kind of span, and the way (back or ahead)."""
    by_pattern = np.array([_spans(*arms(pattern)) for pattern in range(TAKEN)], np.int16)
    return by_pattern.reshape(-1, 2, 2)[patterns_by_sights()]
