"""Playing under a manager whose rule is not ours. The protocol has no number for ours."""

from random import Random

from engine.rules import Board

# Gomocup's Caro: five blocked by stones at both ends is dead, and six wins. The edge never blocks.
NEAREST_RULE = 8
_MOST_CHANGES = 100


def without_wins(board: Board, rng: Random) -> Board:
    """The board with a stone of each winning line recoloured, so that the engine can search it.

    The same points are empty. A crowded board may keep a winning line.
    """
    for _ in range(_MOST_CHANGES):
        run = next((run for run in board.long_runs() if run.wins), None)
        if run is None:
            break
        stone = {rng.choice(run.points[2:-2])}
        board = Board(board.size, board.x ^ stone, board.o ^ stone, board.turn)
    return board
