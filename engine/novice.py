"""The lower levels: a player who looks at the shapes on the board, and overlooks some of them."""

from dataclasses import dataclass
from random import Random

from engine.position import Position
from engine.rules import Board, Point
from engine.shapes import Shape
from engine.threats import forced_replies

_APPEAL = {
    Shape.DEAD: 0,
    Shape.ONE: 0.5,
    Shape.OPEN_ONE: 1,
    Shape.TWO: 2,
    Shape.OPEN_TWO: 6,
    Shape.THREE: 8,
    Shape.OPEN_THREE: 24,
    Shape.FOUR: 20,
    Shape.OPEN_FOUR: 300,
    Shape.WIN: 5000,
}
_DIAGONALS = (2, 3)


@dataclass(frozen=True)
class Novice:
    oversight: float
    """The chance of missing an opposing diagonal on one move. Other lines are harder to miss."""
    caution: float
    """How much spoiling the opponent's shapes counts, against building its own."""
    sees_crossings: bool
    """Whether it adds up the lines through a point, and so makes and foresees forks."""
    alert: bool
    """Whether it always takes a win in one, and always makes a save."""

    def choose(self, board: Board, rng: Random) -> Point:
        position = Position(board)
        me = position.turn
        cells = [position.cell(point) for point in board.empty_points()]
        if self.alert:
            cells = self._urgent(position, rng) or cells
        attention = [rng.random() for _ in position.keys]

        def appeal(cell: int) -> float:
            point = position.point(cell)
            own = self._noticed(position, cell, me, attention)
            opposing = self._noticed(position, cell, 1 - me, attention)
            off_centre = abs(point.col - board.centre.col) + abs(point.row - board.centre.row)
            return (own + self.caution * opposing) * rng.uniform(0.85, 1.15) - 0.05 * off_centre

        return position.point(max(cells, key=appeal))

    def _urgent(self, position: Position, rng: Random) -> list[int] | None:
        me = position.turn
        if wins := position.wins(me):
            return position.cells(wins)
        if position.wins(1 - me):
            return position.saves()
        if rng.random() < self.oversight:
            return None
        return position.cells(position.forks(me)) or forced_replies(position)

    def _noticed(self, position: Position, cell: int, colour: int, attention: list[float]) -> float:
        appeals = [0.0]
        for direction, made in enumerate(position.shapes(cell, colour)):
            risk = self.oversight
            if direction not in _DIAGONALS:
                risk *= 0.6
            if colour == position.turn:
                risk *= 0.8 * self.oversight
            if made is Shape.WIN:
                risk *= 0.4
            elif made >= Shape.FOUR and _is_gap(position, cell, direction, colour):
                risk *= 1.5
            line, _ = position.grid.through[cell][direction]
            if made <= Shape.OPEN_TWO or attention[line] >= risk:
                appeals.append(_APPEAL[made])
        return sum(appeals) if self.sees_crossings else max(appeals)


def _is_gap(position: Position, cell: int, direction: int, colour: int) -> bool:
    """Whether the cell lies between two stones of this colour: a broken line is easier to miss."""
    line, index = position.grid.through[cell][direction]
    cells = position.grid.lines[line]
    return 0 < index < len(cells) - 1 and all(
        position.stones >> 2 * cells[index + step] + colour & 1 for step in (-1, 1)
    )
