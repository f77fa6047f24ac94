"""The twelve computer levels."""

from random import Random

from engine.instinct import Instinct
from engine.novice import Novice
from engine.novice_levels import NOVICE_LEVELS
from engine.rules import Board, GameOverError, Point
from engine.slices import Thought
from engine.thinking import Effort, Memory, think

# Leaves room, within three seconds, for the last slice and the way back to the page.
MOST_SECONDS = 2.6

FULL_STRENGTH = Effort(playouts=30_000, solver_nodes=1500, deep=True)
# Up to 11, each scores 60 to 85% against the one before. After a change, measure `engine.ladder`.
LEVELS: dict[int, Novice | Instinct | Effort] = {
    **NOVICE_LEVELS,
    7: Instinct(whim=1.0),
    8: Instinct(whim=0.3),
    9: Effort(playouts=16, solver_nodes=20),
    10: Effort(playouts=100, solver_nodes=100),
    11: Effort(playouts=400, solver_nodes=250),
    12: FULL_STRENGTH,
}

_memory = Memory()


def choose_move(
    board: Board, level: int, rng: Random, seconds: float = MOST_SECONDS
) -> Thought[Point]:
    if board.outcome():
        raise GameOverError("the game is over")
    player = LEVELS[level]
    if not isinstance(player, Effort):
        return player.choose(board, rng)
    memory = _memory if player is FULL_STRENGTH else None
    return (yield from think(board, player, min(seconds, MOST_SECONDS), rng, memory))
