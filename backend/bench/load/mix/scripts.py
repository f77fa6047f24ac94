"""The course of each game. It follows from the game's id, so its players need not confer."""

import random
from functools import lru_cache
from typing import NamedTuple

from backend.bench.load.games import MOVES
from engine.rules import Point

_PLIES = range(20, 61)
_RESIGNED_SHARE = 0.3
_REMATCH_SHARE = 0.5
_FIVE = [str(Point(col, 0)) for col in range(5, 10)]
# Two rows from the five, they neither join it nor block it.
_QUIET = [[name for name in MOVES[side::2] if Point.parse(name).row > 1] for side in (0, 1)]


class Script(NamedTuple):
    """Unless the last move makes a five, the player whose turn it then is resigns."""

    moves: list[str]
    rematch: bool


@lru_cache(maxsize=1 << 16)
def script_of(game: str) -> Script:
    draw = random.Random(game)
    plies = draw.choice(_PLIES)
    sides = [draw.sample(points, plies) for points in _QUIET]
    moves = [sides[ply % 2][ply] for ply in range(plies)]
    if draw.random() >= _RESIGNED_SHARE:
        moves[-9::2] = _FIVE
    return Script(moves, draw.random() < _REMATCH_SHARE)
