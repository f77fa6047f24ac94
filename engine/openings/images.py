"""Turns and mirror images."""

from functools import lru_cache

from engine.rules import Point


def symmetries(size: int, moves: tuple[Point, ...]) -> list[tuple[Point, ...]]:
    """The four turns of the board, each also in a mirror."""
    return list(zip(*(_images(size, move) for move in moves), strict=True)) or [()] * 8


@lru_cache(maxsize=1024)
def _images(size: int, point: Point) -> list[Point]:
    images, (col, row) = [], point
    for _ in range(4):
        col, row = row, size - 1 - col
        images += [Point(col, row), Point(row, col)]
    return images
