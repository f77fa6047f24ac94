"""The hint: the best move at full strength, with its reason."""

from engine.levels import FULL_STRENGTH
from engine.reasons import Hint, explain
from engine.rules import Board, GameOverError
from engine.thinking import Thought, think

HINT_SECONDS = 2.0


def find_hint(board: Board, seconds: float = HINT_SECONDS) -> Thought[Hint]:
    if board.outcome():
        raise GameOverError("the game is over")
    verdict = yield from think(board, FULL_STRENGTH, seconds)
    return explain(board, verdict.move, verdict.proof)
