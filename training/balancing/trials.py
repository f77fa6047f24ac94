"""Tries a position with the compiled search: what it is worth, and how games from it end."""

from random import Random

import numpy as np

from engine.matches.elo import Score
from engine.rules import Game
from training.board import AREA, BOARD, cell_at, clear, push
from training.compiling import Record, compiled, wide
from training.network import bake_shipped, zeroed
from training.tree import (
    LONGEST_WIN,
    NODE,
    NODES,
    SCRATCH,
    WIDTH,
    expand,
    playout,
    reset,
    wins_by_fours,
)

# A game that is undecided at so many stones counts as drawn.
LAST_STONE = 50
_ROOT_WORK = 100
# Moves are drawn in proportion to this power of their visits, so that the games differ.
# With no search, a move is played as often as the policy likes it, as at level 7.
_SHARPNESS = 3.0


@compiled
def _grow(
    net: Record, board: Record, nodes: Record, scratch: Record, index: int, playouts: int
) -> None:
    root = nodes[index]
    if not root.count:
        expand(net, board, nodes, scratch, root)
    for _ in range(playouts if root.count > 1 else 0):
        if not root.result and scratch.used < NODES - AREA * WIDTH:
            playout(net, board, nodes, scratch, index)


@compiled
def _draw_move(nodes: Record, root: Record, sharpness: float) -> int:
    chosen, luckiest = root.first, -1e9
    for index in range(root.first, root.first + root.count):
        child = nodes[index]
        luck = sharpness * np.log(child.visits + child.prior + 1e-9) + np.random.gumbel(0.0, 1.0)
        if not child.result and luck > luckiest:
            chosen, luckiest = index, luck
    return int(chosen)


@compiled
def _play_out(
    net: Record, board: Record, nodes: Record, scratch: Record, playouts: int, seed: int
) -> int:
    """1 if X wins, -1 if O wins, and otherwise 0."""
    np.random.seed(seed)
    index = wide(0)
    while board.ply < LAST_STONE:
        scratch.work = _ROOT_WORK
        if wins_by_fours(board, scratch, wide(LONGEST_WIN)):
            return int(1 - 2 * board.turn)
        _grow(net, board, nodes, scratch, index, playouts)
        if nodes[index].result:
            return int(nodes[index].result * (1 - 2 * board.turn))
        index = _draw_move(nodes, nodes[index], _SHARPNESS if playouts else 1.0)
        push(board, wide(nodes[index].move))
    return 0


class Trials:
    """All results are from X's side."""

    def __init__(self) -> None:
        self._net = bake_shipped()
        self._board, self._scratch = np.zeros(1, BOARD)[0], zeroed(SCRATCH)
        self._nodes = np.zeros(NODES, NODE)

    def value(self, game: Game, playouts: int) -> float:
        """From -1 to 1. It is the value of the most searched move."""
        _grow(*self._set_up(game), 0, playouts)
        root = self._nodes[0]
        children = self._nodes[root["first"] : root["first"] + root["count"]]
        best = children[children["visits"].argmax()]
        value = float(root["result"] or -best["total"] / max(best["visits"], 1))
        return -value if len(game.moves) % 2 else value

    def score(self, game: Game, games: int, playouts: int, seed: str) -> Score:
        seeds = Random(seed).sample(range(2**31), games)
        results = [_play_out(*self._set_up(game), playouts, each) for each in seeds]
        return Score(results.count(1), results.count(0), results.count(-1))

    def _set_up(self, game: Game) -> tuple[Record, Record, Record, Record]:
        clear(self._board, game.size)
        for move in game.moves:
            push(self._board, cell_at(self._board, *move))
        reset(self._nodes[0])
        self._scratch["used"] = 1
        return self._net, self._board, self._nodes, self._scratch
