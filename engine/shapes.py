"""What a stone would make along one line, derived from the win test.

A *pattern* is one side's view along a line from an empty point: up to five points each way, cut
at the first opposing stone or the edge. Nothing further away can matter to a five through the
point. Each of its two *arms* is a string of `X` and `_`, nearest point first.
"""

from enum import IntEnum
from functools import cache
from itertools import product

from engine.rules import is_win

REACH = 5
ARMS = tuple("".join(arm) for length in range(REACH + 1) for arm in product("_X", repeat=length))
_ARM_NUMBERS = {arm: number for number, arm in enumerate(ARMS)}

PATTERNS = len(ARMS) ** 2
# Stands in for the pattern of a point that holds a stone.
TAKEN = PATTERNS


class Shape(IntEnum):
    """One more stone, well placed, turns a shape into the one two above it."""

    DEAD = 0
    ONE = 1
    OPEN_ONE = 2
    TWO = 3
    OPEN_TWO = 4
    THREE = 5
    OPEN_THREE = 6
    FOUR = 7
    OPEN_FOUR = 8
    WIN = 9


def arms(pattern: int) -> tuple[str, str]:
    """The arm toward the start of the line, and the arm toward its end."""
    back, ahead = divmod(pattern, len(ARMS))
    return ARMS[back], ARMS[ahead]


def pattern_of(back: str, ahead: str) -> int:
    return _ARM_NUMBERS[back] * len(ARMS) + _ARM_NUMBERS[ahead]


# For each arm's empty points: the distance, and the arm once each side has played there.
_ARM_GAPS = [
    [
        (i + 1, _ARM_NUMBERS[f"{arm[:i]}X{arm[i + 1 :]}"], _ARM_NUMBERS[arm[:i]])
        for i, point in enumerate(arm)
        if point == "_"
    ]
    for arm in ARMS
]


def _gaps(pattern: int) -> list[tuple[int, int, int]]:
    """For each empty point: its offset, and the pattern once each side has played there."""
    count = len(ARMS)
    back, ahead = divmod(pattern, count)
    return [
        (-distance, filled * count + ahead, cut * count + ahead)
        for distance, filled, cut in _ARM_GAPS[back]
    ] + [
        (distance, back * count + filled, back * count + cut)
        for distance, filled, cut in _ARM_GAPS[ahead]
    ]


def _wins(pattern: int) -> bool:
    back, ahead = arms(pattern)
    behind, beyond = back.lstrip("X"), ahead.lstrip("X")
    length = 1 + len(back) - len(behind) + len(ahead) - len(beyond)
    return is_win(length, open_ends=bool(behind) + bool(beyond))


_WEAKER = [Shape(max(best - 2, Shape.DEAD)) for best in Shape]


@cache
def shape(pattern: int) -> Shape:
    if pattern == TAKEN:
        return Shape.DEAD
    # A mirror changes nothing, and halves the work at start-up.
    back, ahead = divmod(pattern, len(ARMS))
    if back > ahead:
        return shape(ahead * len(ARMS) + back)
    if _wins(pattern):
        return Shape.WIN
    gaps = _gaps(pattern)
    best = max([shape(filled) for _, filled, _ in gaps], default=Shape.DEAD)
    if best is Shape.WIN:
        unstoppable = all(shape(cut) >= Shape.FOUR for _, _, cut in gaps)
        return Shape.OPEN_FOUR if unstoppable else Shape.FOUR
    return _WEAKER[best]


def cuts(pattern: int) -> list[tuple[int, int]]:
    """For each empty point: its offset, and the pattern once the opponent has played there."""
    return [(offset, cut) for offset, _, cut in _gaps(pattern)]


@cache
def spoilers(pattern: int, least: Shape) -> tuple[int, ...]:
    """The offsets at which an opposing stone leaves less than `least`."""
    return tuple(offset for offset, cut in cuts(pattern) if shape(cut) < least)


def _arm_table(nearest_first: range) -> list[int]:
    """Arm numbers, indexed by five bits of own stones and, above them, five of blockers."""
    table = []
    for blockers, own in product(range(1 << REACH), repeat=2):
        seen = ("O" if blockers >> i & 1 else "_X"[own >> i & 1] for i in nearest_first)
        table.append(_ARM_NUMBERS["".join(seen).partition("O")[0]])
    return table


_BACK = [arm * len(ARMS) for arm in _arm_table(range(REACH - 1, -1, -1))]
_AHEAD = _arm_table(range(REACH))


def line_patterns(length: int, own: int, opposing: int) -> list[int]:
    """The pattern at each point of a whole line, whose stones are given as bits."""
    taken = own | opposing
    edge = (1 << REACH) - 1
    own <<= REACH
    blockers = (edge | opposing << REACH | edge << REACH + length) << REACH
    windows = [own >> i & edge | blockers >> i & edge << REACH for i in range(length + REACH + 1)]
    return [
        TAKEN if taken >> i & 1 else _BACK[windows[i]] + _AHEAD[windows[i + REACH + 1]]
        for i in range(length)
    ]
