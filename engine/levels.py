"""The twelve computer levels."""

from random import Random

from engine.novice import Novice
from engine.rules import Board, GameOverError, Point
from engine.thinking import Effort, Memory, Thought, think

# Leaves room, within three seconds, for the last slice and the way back to the page.
MOST_SECONDS = 2.6

FULL_STRENGTH = Effort(playouts=30_000, solver_nodes=10_000)
LEVELS: dict[int, Novice | Effort] = {
    1: Novice(oversight=0.8, caution=0.3, sees_crossings=False, alert=False),
    2: Novice(oversight=0.55, caution=0.5, sees_crossings=False, alert=False),
    3: Novice(oversight=0.35, caution=0.6, sees_crossings=False, alert=False),
    4: Novice(oversight=0.3, caution=0.7, sees_crossings=False, alert=True),
    5: Novice(oversight=0.2, caution=0.7, sees_crossings=True, alert=True),
    6: Novice(oversight=0.05, caution=0.8, sees_crossings=True, alert=True),
    7: Effort(playouts=10, solver_nodes=0),
    8: Effort(playouts=60, solver_nodes=100),
    9: Effort(playouts=250, solver_nodes=300),
    10: Effort(playouts=1000, solver_nodes=1000),
    11: Effort(playouts=3000, solver_nodes=3000),
    12: FULL_STRENGTH,
}

_memory = Memory()


def choose_move(
    board: Board, level: int, rng: Random, seconds: float = MOST_SECONDS
) -> Thought[Point]:
    if board.outcome():
        raise GameOverError("the game is over")
    player = LEVELS[level]
    if isinstance(player, Novice):
        return player.choose(board, rng)
    memory = _memory if player is FULL_STRENGTH else None
    return (yield from think(board, player, min(seconds, MOST_SECONDS), rng, memory))
