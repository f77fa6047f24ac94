"""Points as the protocol writes them: `x,y`, counted from 0 at the top left."""

import re

from engine.rules import InvalidPointError, OffBoardError, Point

COORDINATES = re.compile(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*")


def read_point(text: str, size: int) -> Point:
    match = COORDINATES.fullmatch(text)
    if not match:
        raise InvalidPointError(f"{text[:20]!a} is not a point such as 7,7")
    x, y = int(match[1]), int(match[2])
    if not (0 <= x < size and 0 <= y < size):
        raise OffBoardError(f"{x},{y} is off the {size}x{size} board")
    return Point(x, size - 1 - y)


def write_point(point: Point, size: int) -> str:
    return f"{point.col},{size - 1 - point.row}"
