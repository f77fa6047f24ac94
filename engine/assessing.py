"""The engine's best moves in a position, each with its reason, for review and analysis."""

from engine.levels import FULL_STRENGTH
from engine.reasons import explain
from engine.review import Assessment
from engine.rules import Board
from engine.slices import Thought
from engine.thinking import Effort, Memory, analyse

_GLANCE = (Effort(playouts=170, solver_nodes=500, deep=True), 0.6)
_LONG_LOOK = (FULL_STRENGTH, 1.5)
_CANDIDATES = 3

_memory = Memory()


def assess(board: Board, *, deep: bool) -> Thought[Assessment]:
    effort, seconds = _LONG_LOOK if deep else _GLANCE
    analysis = yield from analyse(board, effort, seconds, _CANDIDATES, _memory)
    hints = []
    for candidate in analysis.candidates:
        yield
        hints.append(explain(board, candidate.move, candidate.proof))
    return Assessment(analysis, tuple(hints))
