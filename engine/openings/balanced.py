"""Openings that give both sides the same chances."""

from random import Random

from engine.rules import Point


def deal(size: int, random: Random) -> tuple[Point, ...]:
    """The moves of one, X first, turned and mirrored at random."""
    # PLACEHOLDER: the real ones have differing lengths, both odd and even.
    middle = size // 2
    stones = Point(middle, middle), Point(middle, middle + 1), Point(1, 1), Point(2, 1)
    return stones[: random.choice((3, 4))]
