"""A puzzle's first rating, from how many of the computer's levels solve it."""

from collections.abc import Sequence
from functools import cache
from random import Random

from engine.levels import choose_move
from engine.rules import Board, Game, Point
from engine.slices import finish
from engine.threats import OutOfWorkError
from puzzles.proving import Allowance, Prover

_EASIEST, _HARDEST = 800, 2400
# A level can stumble through a long win that a person would have to see from the start.
_LEAST_A_MOVE = 150
# Those that play by chance try twice. The top level is left out: it solves nearly everything.
_TRIES = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 9, 10, 10, 11)
_CHECK_WORK = 300


def first_rating(board: Board, line: Sequence[Point], wins: Sequence[Point]) -> int:
    """`line` is the solution; in a defence, the saving move alone.

    A try that finds the first move and goes wrong later earns a little for each move that it found.
    """
    game, rng = Game.from_board(board, line), Random(str(line))
    steps = [game.until(ply).board for ply in range(0, len(line), 2)]

    @cache
    def is_right(step: int, move: Point) -> bool:
        if not step:
            return move in wins
        return move == line[2 * step] or _wins(steps[step], move, len(steps) - step)

    credit = 0.0
    for level in _TRIES:
        found = 0
        for step in steps:
            if not is_right(found, finish(choose_move(step, level, rng))):
                break
            found += 1
        credit += 1 if found == len(steps) else 0.5 * found / len(steps)
    rating = int(round(_HARDEST - (_HARDEST - _EASIEST) * credit / len(_TRIES), -1))
    return max(rating, _EASIEST + _LEAST_A_MOVE * (len(steps) - 1))


def _wins(board: Board, move: Point, length: int) -> bool:
    prover = Prover(board)
    cell = prover.position.cell(move)
    try:
        return bool(finish(prover.try_move(cell, length, 0, Allowance(_CHECK_WORK))))
    except OutOfWorkError:
        return False
