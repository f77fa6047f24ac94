"""The hint: the best move at full strength, with its reason."""

from engine.levels import FULL_STRENGTH
from engine.reasons import Hint, explain
from engine.rules import Board
from engine.slices import Thought
from engine.thinking import Memory, analyse

HINT_SECONDS = 2.0

# The last search that proved a result. Without it, a win that took all the time to find might not
# be found again a move later, or only a longer one.
_proved = Memory()


def find_hint(board: Board, seconds: float = HINT_SECONDS) -> Thought[Hint]:
    memory = Memory(_proved.search)
    analysis = yield from analyse(board, FULL_STRENGTH, seconds, memory=memory)
    if analysis.proof:
        _proved.search = memory.search
    return explain(board, analysis.candidates[0].move, analysis.proof)
