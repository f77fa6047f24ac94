"""A fixed piece of work, timed. The same code runs in CPython and in the browser."""

from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

from engine.deep.network import deep_network
from engine.position import Position
from engine.rules import Board, Game
from engine.search import DEEP, Search
from engine.threats import OutOfWorkError, Solver

_GAMES = (
    (10, "e5 f6 f5 g5 e7 e6 d6 f4"),
    (15, "h8 i9 j8 i8 i7 h6"),
    (15, "h8 i9 j8 i8 i7 h6 k9 l10 j6 g9 j7 j9 h9 k7"),
    (15, "g7 h8 h6 i5 f8 e9 f6 g6 f7 f5 e7 h7"),
    (20, "k11 l12 l10 m9 j12 i13 j10 k10 j11 j9"),
)
_SOLVER_LENGTH = 12


@dataclass(frozen=True)
class Bench:
    search_nodes_per_second: float
    solver_nodes_per_second: float
    nodes: int
    """Every position that tree and solver looked at. It changes when the search does."""


def run_bench(work: int = 1000, repeats: int = 3) -> Bench:
    """The best speeds of a few repeats, since a browser compiles as it goes and others use the CPU.

    `work` is the playouts, and the solver's nodes, for each position.
    """
    boards = [Game.new(size, moves.split()).board for size, moves in _GAMES]
    deep_network()
    search_speed = solver_speed = 0.0
    nodes = 0
    for _ in range(repeats):
        start = perf_counter()
        searches = [_search(board, work) for board in boards]
        middle = perf_counter()
        solved = sum(_solve(board, work) for board in boards)
        end = perf_counter()
        playouts = sum(search.playouts for search in searches)
        search_speed = max(search_speed, playouts / (middle - start))
        solver_speed = max(solver_speed, solved / (end - middle))
        nodes = solved + sum(search.nodes for search in searches)
    return Bench(search_speed, solver_speed, nodes)


def _search(board: Board, playouts: int) -> Search:
    search = Search(Position(board), deep_network(), style=DEEP)
    while search.playouts < playouts and not search.root.proof:
        search.playout()
    return search


def _solve(board: Board, nodes: int) -> int:
    solver = Solver(Position(board), threes=True)
    with suppress(OutOfWorkError):
        solver.shortest(_SOLVER_LENGTH, nodes)
    return solver.nodes
