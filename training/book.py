"""`python -m training.book` writes the opening explorer's book.

It grows by drop-out expansion: the next position is the one whose line is shortest and gives away
least. Each move is judged by a search of its own, and the values are backed up by negamax.
"""

from heapq import heappop, heappush
from itertools import count
from math import inf
from pathlib import Path

from engine.openings.balanced import shipped
from engine.openings.book import BookMove, encode
from engine.openings.symmetry import Canonical
from engine.rules import Board, Game, Point
from engine.slices import finish
from engine.thinking import Effort, analyse

SHIPPED = Path(__file__).parents[1] / "web/opening-book.txt"
# How many positions grow from the empty board, by its size.
POSITIONS = {10: 150, 15: 500, 20: 200}
_EFFORT = Effort(playouts=200, solver_nodes=200)
_MOVES = 5
# The first two stones may go anywhere this near the centre, and then the first stone.
_NEAR = 2
# A line one move longer waits as long as one that gives away this much of the value.
_COST_OF_A_MOVE = 0.12


class BookWriter:
    def __init__(self, effort: Effort = _EFFORT) -> None:
        self._effort = effort
        self._values: dict[str, float] = {}
        # By key: each move, in the shared orientation, and the key that it leads to.
        self._moves: dict[str, dict[Point, str]] = {}

    def grow(self, root: Board, positions: int) -> None:
        order = count()
        waiting = [(0.0, next(order), root)]
        last = len(self._moves) + positions
        while waiting and len(self._moves) < last:
            cost, _, board = heappop(waiting)
            if Canonical(board).key in self._moves:
                continue
            values = self._expand(board)
            for move, value in values.items():
                if abs(value) < 1:
                    loss = max(values.values()) - value
                    heappush(
                        waiting, (cost + _COST_OF_A_MOVE + loss, next(order), board.play(move))
                    )

    def text(self) -> str:
        return encode({key: self._ranked(key) for key in self._moves})

    def _expand(self, board: Board) -> dict[Point, float]:
        canonical = Canonical(board)
        moves = self._moves[canonical.key] = {}
        values = {}
        for move in self._candidates(board, canonical):
            after = board.play(move)
            key = moves[canonical.inward(move)] = Canonical(after).key
            if key not in self._values:
                over = after.outcome_after(move)
                self._values[key] = -1 if over else finish(analyse(after, self._effort, inf)).value
            values[move] = -self._values[key]
        return values

    def _candidates(self, board: Board, canonical: Canonical) -> list[Point]:
        """One of each set of moves that are alike by symmetry."""
        stones = board.x | board.o
        if len(stones) < 2:
            centre, steps = min(stones, default=board.centre), range(-_NEAR, _NEAR + 1)
            near = (centre.step((across, up)) for across in steps for up in steps)
            moves, most = list(filter(board.is_empty, near)), None
        else:
            analysis = finish(analyse(board, self._effort, inf, 2 * _MOVES))
            moves, most = [candidate.move for candidate in analysis.candidates], _MOVES
        return list({canonical.inward(move): move for move in moves}.values())[:most]

    def _ranked(self, key: str) -> list[BookMove]:
        moves = self._moves[key].items()
        scored = (BookMove(move, (1 - self._value(after)) / 2) for move, after in moves)
        return sorted(scored, key=lambda each: -each.score)

    def _value(self, key: str) -> float:
        if key not in self._moves:
            return self._values[key]
        return max(-self._value(after) for after in self._moves[key].values())


def main() -> None:
    writer = BookWriter()
    for size, positions in POSITIONS.items():
        writer.grow(Board(size), positions)
        # The computer opens Swap2 with these.
        for moves in shipped(size):
            if len(moves) == 3:
                writer.grow(Game.new(size, moves).board, 1)
    SHIPPED.write_text(writer.text(), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
