"""Choosing a move with the solver and the search, in slices short enough to be cancelled."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cache
from random import Random
from time import monotonic
from typing import NamedTuple, TypeAlias, TypeVar

from engine.evaluation import HandMade
from engine.position import Position
from engine.rules import Board, Point
from engine.search import Node, Search
from engine.threats import OutOfWorkError, Solver, Win

T = TypeVar("T")
# Work that yields every few milliseconds, and returns its result. To cancel it, drop it.
Thought: TypeAlias = Generator[None, None, T]

_SOLVER_SLICE = 100
_LONGEST_WIN = 20
# In the opening, any well-searched move this close to the best may be played.
_OPENING_STONES = 8
_OPENING_MARGIN = 0.1

evaluator = cache(HandMade)


@dataclass(frozen=True)
class Effort:
    """Limits on work rather than time, so that an effort plays alike on every device."""

    playouts: int
    solver_nodes: int


class Verdict(NamedTuple):
    move: Point
    proof: int = 0
    """n: `move` wins within n moves. -n: the opponent does, whatever is played. 0: unknown."""


def finish(thought: Thought[T]) -> T:
    while True:
        try:
            next(thought)
        except StopIteration as stop:
            result: T = stop.value
            return result


def think(
    board: Board, effort: Effort, seconds: float, rng: Random | None = None
) -> Thought[Verdict]:
    """The best move on an undecided board.

    With `rng`, this is play: openings vary, and an only move is made at once. Without it, this is
    analysis: the same board gets the same answer, and the work goes on in case it proves a result.
    """
    start = monotonic()
    position = Position(board)
    if not position.stones:
        shift = (rng.randint(-1, 1), rng.randint(-1, 1)) if rng else (0, 0)
        return Verdict(board.centre.step(shift))
    for threes in (False, True):
        solver = Solver(position, threes=threes)
        if win := (yield from _solve(solver, effort.solver_nodes, start + seconds / 3)):
            return Verdict(position.point(win.move), win.length)

    search = Search(position, evaluator())
    root = search.root
    while not root.proof:
        search.playout()
        spent = search.playouts >= effort.playouts or monotonic() > start + seconds
        if spent or (rng and not search.has_choice):
            break
        yield
    return Verdict(position.point(_choose(search, rng)), root.proof)


def _solve(solver: Solver, nodes: int, deadline: float) -> Thought[Win | None]:
    while True:
        try:
            return solver.shortest(_LONGEST_WIN, _SOLVER_SLICE)
        except OutOfWorkError:
            if solver.nodes >= nodes or monotonic() > deadline:
                return None
            yield


def _choose(search: Search, rng: Random | None) -> int:
    position, root = search.position, search.root
    foe = 1 - position.turn
    if not root.moves:
        # Nothing holds, but a person may yet miss the other way to win.
        return position.cells(position.wins(foe) or position.forks(foe))[0]
    ranked = root.ranked()
    move, best = ranked[0]
    if best.proof > 0 and not root.proof:
        return root.moves[len(root.children)]
    if rng and not best.proof and position.stones.bit_count() < _OPENING_STONES:
        return rng.choice([move for move, child in ranked if _is_as_good(child, best)])
    return move


def _is_as_good(child: Node, best: Node) -> bool:
    searched = not child.proof and 4 * child.visits >= best.visits
    return searched and child.value <= best.value + _OPENING_MARGIN
