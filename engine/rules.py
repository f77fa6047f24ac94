"""The Vietnamese rule. Browser, server and search all answer to this module."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from itertools import groupby
from typing import NamedTuple

SIZES = (10, 15, 20)
DEFAULT_SIZE = 15
COLUMNS = "abcdefghijklmnopqrst"
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class RuleError(ValueError):
    """Something that the rule does not allow."""


class UnsupportedSizeError(RuleError):
    pass


class InvalidPointError(RuleError):
    pass


class OffBoardError(RuleError):
    pass


class OccupiedError(RuleError):
    pass


class GameOverError(RuleError):
    pass


def is_win(length: int, open_ends: int) -> bool:
    """Whether an unbroken run wins. An end is open if the point after it is empty."""
    return length > 5 or (length == 5 and open_ends > 0)


class Side(Enum):
    X = "x"
    O = "o"  # noqa: E741

    @property
    def other(self) -> Side:
        return Side.O if self is Side.X else Side.X


class Outcome(Enum):
    X = "x"
    O = "o"  # noqa: E741
    DRAW = "draw"

    @classmethod
    def won_by(cls, side: Side) -> Outcome:
        return cls(side.value)

    @property
    def winner(self) -> Side | None:
        return None if self is Outcome.DRAW else Side(self.value)


class Point(NamedTuple):
    """An intersection, counted from 0 at the bottom left. Its name is like `h8`."""

    col: int
    row: int

    @classmethod
    def parse(cls, name: str) -> Point:
        match = re.fullmatch(r"([a-tA-T])([1-9][0-9]?)", name)
        if not match:
            raise InvalidPointError(f"{name[:20]!r} is not a point such as h8")
        return cls(COLUMNS.index(match[1].lower()), int(match[2]) - 1)

    def __str__(self) -> str:
        on_paper = 0 <= self.col < len(COLUMNS) and self.row >= 0
        return f"{COLUMNS[self.col]}{self.row + 1}" if on_paper else f"({self.col}, {self.row})"

    def step(self, direction: tuple[int, int], count: int = 1) -> Point:
        return Point(self.col + count * direction[0], self.row + count * direction[1])


class Run(NamedTuple):
    """One side's stones in an unbroken row."""

    side: Side
    points: tuple[Point, ...]
    open_ends: int

    @property
    def wins(self) -> bool:
        return is_win(len(self.points), self.open_ends)

    @property
    def is_dead_five(self) -> bool:
        return len(self.points) == 5 and not self.wins


@cache
def lines(size: int) -> tuple[tuple[Point, ...], ...]:
    """Every line from edge to edge, however short, in the order of `DIRECTIONS`."""
    points = [Point(col, row) for row in range(size) for col in range(size)]
    inside = set(points)
    return tuple(
        tuple(point for i in range(size) if (point := start.step(direction, i)) in inside)
        for direction in DIRECTIONS
        for start in points
        if start.step(direction, -1) not in inside
    )


@dataclass(frozen=True)
class Board:
    """Stones and the side to move, however they came about."""

    size: int = DEFAULT_SIZE
    x: frozenset[Point] = frozenset()
    o: frozenset[Point] = frozenset()
    turn: Side = Side.X

    def __post_init__(self) -> None:
        if self.size not in SIZES:
            raise UnsupportedSizeError(f"the board must be 10, 15 or 20 wide, not {self.size}")

    @classmethod
    def set_up(cls, size: int, x: Iterable[Point], o: Iterable[Point], turn: Side) -> Board:
        """A board with these stones, each checked."""
        board = cls(size, turn=turn)
        for side, points in ((Side.X, x), (Side.O, o)):
            for point in points:
                board = board.put(point, side)
        return board

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.col < self.size and 0 <= point.row < self.size

    @property
    def centre(self) -> Point:
        return Point(self.size // 2, self.size // 2)

    @property
    def is_full(self) -> bool:
        return len(self.x) + len(self.o) == self.size**2

    def stones(self, side: Side) -> frozenset[Point]:
        return self.x if side is Side.X else self.o

    def stone(self, point: Point) -> Side | None:
        return Side.X if point in self.x else Side.O if point in self.o else None

    def is_empty(self, point: Point) -> bool:
        return point in self and self.stone(point) is None

    def empty_points(self) -> list[Point]:
        return [
            point for row in lines(self.size)[: self.size] for point in row if self.is_empty(point)
        ]

    def put(self, point: Point, side: Side) -> Board:
        """Add a stone, and leave the turn as it is."""
        if point not in self:
            raise OffBoardError(f"{point} is off the {self.size}x{self.size} board")
        if self.stone(point):
            raise OccupiedError(f"{point} is taken")
        if side is Side.X:
            return Board(self.size, self.x | {point}, self.o, self.turn)
        return Board(self.size, self.x, self.o | {point}, self.turn)

    def play(self, point: Point) -> Board:
        return self.put(point, self.turn).passed()

    def passed(self) -> Board:
        """The same stones with the other side to move."""
        return replace(self, turn=self.turn.other)

    def run(self, point: Point, direction: tuple[int, int]) -> Run:
        """The run that the stone on `point` is part of."""
        side = Side.X if point in self.x else Side.O
        stones = self.stones(side)
        while (before := point.step(direction, -1)) in stones:
            point = before
        points = [point]
        while (after := points[-1].step(direction)) in stones:
            points.append(after)
        return Run(side, tuple(points), self.is_empty(before) + self.is_empty(after))

    def runs_through(self, point: Point) -> list[Run]:
        return [self.run(point, direction) for direction in DIRECTIONS]

    def long_runs(self) -> Iterator[Run]:
        """Each run of five or more: the winning lines and the dead fives."""
        for stones in (self.x, self.o):
            for point in sorted(stones):
                col, row = point
                for across, up in DIRECTIONS:
                    starts = (col - across, row - up) not in stones
                    if starts and (col + 4 * across, row + 4 * up) in stones:
                        run = self.run(point, (across, up))
                        if len(run.points) >= 5:
                            yield run

    def has_room_to_win(self, side: Side) -> bool:
        """Whether `side` would have a winning line if it were given every empty point."""
        empty = frozenset(self.empty_points())
        x, o = (self.x | empty, self.o) if side is Side.X else (self.x, self.o | empty)
        return any(run.side is side and run.wins for run in Board(self.size, x, o).long_runs())

    def outcome(self) -> Outcome | None:
        return self._judge(self.long_runs())

    def outcome_after(self, last: Point) -> Outcome | None:
        """The same, quicker, for a game that was undecided before the stone on `last`."""
        return self._judge(self.runs_through(last))

    def _judge(self, runs: Iterable[Run]) -> Outcome | None:
        for run in runs:
            if run.wins:
                return Outcome.won_by(run.side)
        return Outcome.DRAW if self.is_full else None

    def has_room(self, side: Side) -> bool:
        """Whether some stretch free of opposing stones is long enough for `side` to win in."""
        return any(
            not blocked and is_win(len(list(stretch)), open_ends=0)
            for line in lines(self.size)
            for blocked, stretch in groupby(line, self.stones(side.other).__contains__)
        )

    def is_deadlocked(self) -> bool:
        """Whether neither side can ever make a winning line."""
        return not any(map(self.has_room, Side))


@dataclass(frozen=True)
class Game:
    """Moves played in turn from `start`. Make one with `new` or `from_board`."""

    start: Board
    moves: tuple[Point, ...]
    board: Board
    outcome: Outcome | None

    @classmethod
    def new(cls, size: int = DEFAULT_SIZE, moves: Iterable[Point | str] = ()) -> Game:
        return cls.from_board(Board(size), moves)

    @classmethod
    def from_board(cls, start: Board, moves: Iterable[Point | str] = ()) -> Game:
        game = cls(start, (), start, start.outcome())
        for move in moves:
            game = game.play(move)
        return game

    @property
    def size(self) -> int:
        return self.start.size

    @property
    def turn(self) -> Side:
        return self.board.turn

    def mover(self, ply: int) -> Side:
        """Who plays the move numbered `ply`, from 0."""
        return self.start.turn.other if ply % 2 else self.start.turn

    def play(self, move: Point | str) -> Game:
        point = Point.parse(move) if isinstance(move, str) else move
        if self.outcome:
            raise GameOverError(f"{point} comes after the end of the game")
        board = self.board.play(point)
        return Game(self.start, (*self.moves, point), board, board.outcome_after(point))

    def until(self, ply: int) -> Game:
        """The game as it stood after its first `ply` moves."""
        if ply >= len(self.moves):
            return self
        later = frozenset(self.moves[ply:])
        board = Board(self.size, self.board.x - later, self.board.o - later, self.mover(ply))
        return Game(self.start, self.moves[:ply], board, None)
