"""Whether a position is a puzzle: how soon it is won and by which moves, or what saves it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from engine.rules import Board, Point
from engine.slices import Thought
from engine.threats import OutOfWorkError
from puzzles.proving import Allowance, Prover

LONGEST = 12
# Where no threats win, a win that needs a quiet move is looked for this far.
_LONGEST_QUIET = 5
# A defence is fair only if the punishment for each other move is short enough to follow.
LONGEST_PUNISHMENT = 7
_PUNISHMENT_WORK = 50


class Flaw(Enum):
    ALREADY_OVER = "already-over"
    NO_WIN = "no-win"
    """None was found. A long one with quiet moves may exist."""
    TOO_DEEP = "too-deep"


@dataclass(frozen=True)
class Survey:
    length: int
    wins: tuple[Point, ...]


def glance(board: Board, nodes: int) -> Thought[Survey | Flaw]:
    """The quickest win that is found, with just one of its first moves."""
    return _glance(Prover(board), board, Allowance(nodes))


def _glance(prover: Prover, board: Board, allowance: Allowance) -> Thought[Survey | Flaw]:
    if board.outcome():
        return Flaw.ALREADY_OVER
    try:
        win = yield from prover.shortest(LONGEST, 0, allowance)
        win = win or (yield from prover.shortest(_LONGEST_QUIET, 1, allowance))
    except OutOfWorkError:
        return Flaw.TOO_DEEP
    return Survey(win.length, (prover.position.point(win.move),)) if win else Flaw.NO_WIN


def survey(board: Board, nodes: int) -> Thought[Survey | Flaw]:
    """The same, having tried every first move, with a quiet move allowed anywhere in each line.

    That is exact up to length 4. A longer win that needs two quiet moves is not found.
    """
    prover, allowance = Prover(board), Allowance(nodes)
    first = yield from _glance(prover, board, allowance)
    if isinstance(first, Flaw):
        return first
    length, wins = first.length, []
    try:
        while win := (yield from prover.find(length - 1, 1, allowance)):
            length = win.length
        for cell in prover.position.empty_cells():
            if (yield from prover.try_move(cell, length, 1, allowance)):
                wins.append(prover.position.point(cell))
    except OutOfWorkError:
        return Flaw.TOO_DEEP
    return Survey(length, tuple(sorted(wins)))


def only_defence(board: Board, nodes: int) -> Thought[Point | None]:
    """The move of the side to move, if all others are proved to lose and no win meets this one.

    That it holds is not proved, but `glance` finds no win against it.
    """
    prover = Prover(board)
    position, saves = prover.position, []
    for cell in prover.replies():
        position.push(cell)
        if not (yield from _wins_plainly(prover)):
            saves.append(position.point(cell))
        position.pop()
        if len(saves) > 1:
            return None
    if not saves or (yield from glance(board.play(saves[0]), nodes)) is not Flaw.NO_WIN:
        return None
    # One who can win has no need to defend.
    return saves[0] if (yield from glance(board, nodes)) is Flaw.NO_WIN else None


def _wins_plainly(prover: Prover) -> Thought[bool]:
    with suppress(OutOfWorkError):
        allowance = Allowance(_PUNISHMENT_WORK)
        return bool((yield from prover.shortest(LONGEST_PUNISHMENT, 0, allowance)))
    return False
