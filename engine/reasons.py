"""Why a move is good, read from the position. Needs no NumPy, so the page can import it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from engine.position import Position
from engine.rules import DIRECTIONS, Board, Point, Side
from engine.shapes import REACH, Shape
from engine.threats import OutOfWorkError, Solver

_LONGEST_THREAT = 8
_THREAT_WORK = 600


class Reason(Enum):
    WINS = "wins"
    WINS_BY_OVERLINE = "wins-by-overline"
    BLOCKS_FOUR = "blocks-four"
    CLOSES_FAR_END = "closes-far-end"
    BLOCKS_ONE_OF_TWO = "blocks-one-of-two"
    LEAVES_FOUR = "leaves-four"
    OPEN_FOUR = "open-four"
    FOUR_FOUR = "four-four"
    FOUR_THREE = "four-three"
    THREE_THREE = "three-three"
    STOPS_OPEN_THREE = "stops-open-three"
    STOPS_FORK = "stops-fork"
    COUNTER_FOUR = "counter-four"
    FOUR = "four"
    OPEN_THREE = "open-three"
    TAKES_CROSSING = "takes-crossing"
    TAKES_WINNING_START = "takes-winning-start"
    BUILDS_LINES = "builds-lines"
    BUILDS_LINE = "builds-line"
    HINDERS = "hinders"
    CENTRE = "centre"
    QUIET = "quiet"


@dataclass(frozen=True)
class Line:
    """A stretch of the board that a reason is about, and whose stones are on it."""

    side: Side
    start: Point
    end: Point


@dataclass(frozen=True)
class Hint:
    point: Point
    reason: Reason
    lines: tuple[Line, ...] = ()
    proof: int = 0
    """n: the move wins within n moves. -n: the opponent does, whatever is played. 0: unknown."""


def explain(board: Board, point: Point, proof: int = 0) -> Hint:
    """The most pressing thing that a stone on `point` does for the side to move."""
    move = _Move(board, point)
    reason, lines = move.decisive() or move.forcing() or move.quiet()
    return Hint(point, reason, tuple(lines), proof)


_Found = tuple[Reason, list[Line]]


class _Move:
    def __init__(self, board: Board, point: Point) -> None:
        self.board, self.point = board, point
        self.position = Position(board)
        self.cell = self.position.cell(point)
        self.me, self.foe = board.turn, board.turn.other
        self.foe_colour = 1 - self.position.turn
        self.made = self.position.shapes(self.cell, self.position.turn)
        self.denied = self.position.shapes(self.cell, self.foe_colour)

    def decisive(self) -> _Found | None:
        position = self.position
        if runs := [r for r in self.board.play(self.point).runs_through(self.point) if r.wins]:
            overline = all(len(run.points) > 5 for run in runs)
            lines = [Line(self.me, run.points[0], run.points[-1]) for run in runs]
            return Reason.WINS_BY_OVERLINE if overline else Reason.WINS, lines
        if wins := position.wins(self.foe_colour):
            lines = self._threats(wins, Shape.WIN)
            blocks = Shape.WIN in self.denied
            if self.cell in position.saves():
                return Reason.BLOCKS_FOUR if blocks else Reason.CLOSES_FAR_END, lines
            return Reason.BLOCKS_ONE_OF_TWO if blocks else Reason.LEAVES_FOUR, lines
        if Shape.OPEN_FOUR in self.made:
            return Reason.OPEN_FOUR, self._own(Shape.OPEN_FOUR)
        if self.made.count(Shape.FOUR) > 1:
            return Reason.FOUR_FOUR, self._own(Shape.FOUR)
        return None

    def forcing(self) -> _Found | None:
        position = self.position
        four, threes = Shape.FOUR in self.made, self.made.count(Shape.OPEN_THREE)
        if four and threes:
            return Reason.FOUR_THREE, self._own(Shape.OPEN_THREE)
        if forks := position.forks(self.foe_colour):
            if self.cell in position.fork_defences():
                if lines := self._threats(forks, Shape.OPEN_FOUR):
                    return Reason.STOPS_OPEN_THREE, lines
                return Reason.STOPS_FORK, self._threats(forks, Shape.FOUR)
            if four:
                return Reason.COUNTER_FOUR, self._own(Shape.FOUR)
        if threes > 1:
            return Reason.THREE_THREE, self._own(Shape.OPEN_THREE)
        if four:
            return Reason.FOUR, self._own(Shape.FOUR)
        if threes:
            return Reason.OPEN_THREE, self._own(Shape.OPEN_THREE)
        return None

    def quiet(self) -> _Found:
        if not self.position.stones and self.point == self.board.centre:
            return Reason.CENTRE, []
        denied = self._lines(self.foe, self.point, self.denied, Shape.OPEN_THREE)
        if len(denied) > 1:
            return Reason.TAKES_CROSSING, denied
        hindered = denied or self._lines(self.foe, self.point, self.denied, Shape.OPEN_TWO)
        if hindered and self._foe_would_win_from_here():
            return Reason.TAKES_WINNING_START, hindered
        built = self._own(Shape.OPEN_TWO)
        if len(built) > 1:
            return Reason.BUILDS_LINES, built
        if hindered and (denied or not built):
            return Reason.HINDERS, hindered
        if built := built or self._own(Shape.TWO):
            return Reason.BUILDS_LINE, built
        return Reason.QUIET, []

    def _foe_would_win_from_here(self) -> bool:
        solver = Solver(Position(self.board.passed()), threes=True)
        with suppress(OutOfWorkError):
            win = solver.shortest(_LONGEST_THREAT, _THREAT_WORK)
            return win is not None and win.move == self.cell
        return False

    def _own(self, least: Shape) -> list[Line]:
        return self._lines(self.me, self.point, self.made, least)

    def _threats(self, counters: int, least: Shape) -> list[Line]:
        """The opponent's lines through these cells, each drawn once and out to this move."""
        position = self.position
        by_line: dict[int, list[Point]] = {}
        for cell in position.cells(counters):
            for direction, made in enumerate(position.shapes(cell, self.foe_colour)):
                if made >= least:
                    number, _ = position.grid.through[cell][direction]
                    points = by_line.setdefault(number, [])
                    points += self._stones(self.foe, position.point(cell), direction)
                    if self.cell in position.grid.lines[number]:
                        points.append(self.point)
        return [Line(self.foe, min(points), max(points)) for points in by_line.values()]

    def _lines(self, side: Side, point: Point, shapes: list[Shape], least: Shape) -> list[Line]:
        groups = [self._stones(side, point, d) for d, made in enumerate(shapes) if made >= least]
        return [Line(side, min(points), max(points)) for points in groups if len(points) > 1]

    def _stones(self, side: Side, point: Point, direction: int) -> list[Point]:
        """`point`, and this side's stones that could share a five with it in this direction."""
        found = [point]
        for sign in (-1, 1):
            for distance in range(1, REACH):
                near = point.step(DIRECTIONS[direction], sign * distance)
                if self.board.stone(near) is side:
                    found.append(near)
                elif not self.board.is_empty(near):
                    break
        return found
