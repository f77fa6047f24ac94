"""The board as the search sees it: quick to change, with both sides' threats always at hand.

A *cell* is `row * size + col`, and a *colour* is 0 for X or 1 for O. A *fork* is a move that no
single reply stops: an open four, or two fours at once.

All threats live in one big integer, with a four-bit counter for each cell in each of eight planes.
A line's share of it depends on that line alone and is remembered, so a move costs a few look-ups
and additions, and taking it back costs none.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, TypeVar

from engine.rules import Board, Point, Side, lines
from engine.shapes import Shape, line_patterns, shape, spoilers

_LINE_BITS = 20
_STONES = (1 << _LINE_BITS) - 1
_PLANES = _CLOSED_THREES, _THREES, _FOURS, _WINS = range(4)
# The plane that each shape counts in, and for how much. Two or more in the fours' plane is a fork.
_COUNTS = {
    Shape.THREE: (_CLOSED_THREES, 1),
    Shape.OPEN_THREE: (_THREES, 1),
    Shape.FOUR: (_FOURS, 1),
    Shape.OPEN_FOUR: (_FOURS, 2),
    Shape.WIN: (_WINS, 1),
}

T = TypeVar("T")


class Memo(dict[int, T], Generic[T]):
    """Results by key, as quick to read as a dict. Starts afresh when full, to bound memory."""

    def __init__(self, compute: Callable[[int], T], capacity: int = 8_000) -> None:
        self._compute = compute
        self._capacity = capacity

    def __missing__(self, key: int) -> T:
        if len(self) >= self._capacity:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Grid:
    """The lines of one board size, and what is known about each content that a line has had.

    A line's *key* holds its X stones, its O stones and its number, in fields of twenty bits.
    """

    def __init__(self, size: int) -> None:
        self.area = size * size
        self.lines = [tuple(p.row * size + p.col for p in line) for line in lines(size)]
        # For each cell and direction: the line through it, and its index along that line.
        self.through: list[list[tuple[int, int]]] = [[] for _ in range(self.area)]
        for number, line in enumerate(self.lines):
            for index, cell in enumerate(line):
                self.through[cell].append((number, index))
        # The last entry is for a pass.
        self.steps = [
            [
                [(line, 1 << index + colour * _LINE_BITS) for line, index in at]
                for at in [*self.through, []]
            ]
            for colour in (0, 1)
        ]
        self.shifts = [[(2 * plane + c) * 4 * self.area for c in (0, 1)] for plane in _PLANES]
        self.plane = (1 << 4 * self.area) - 1
        self.ones = self.plane // 0b1111
        self.several = self.ones * 0b1110
        self.below = [(1 << 4 * cell) - 1 for cell in range(self.area)]
        self.patterns = Memo(self._patterns)
        self.threats = Memo(self._threats)

    def is_diagonal(self, key: int) -> bool:
        return key >> 2 * _LINE_BITS >= 2 * len(self.lines[0])

    def _patterns(self, key: int) -> tuple[Sequence[int], Sequence[int]]:
        length = len(self.lines[key >> 2 * _LINE_BITS])
        x, o = key & _STONES, key >> _LINE_BITS & _STONES
        # Lists would keep an object for each number.
        return array("H", line_patterns(length, x, o)), array("H", line_patterns(length, o, x))

    def _threats(self, key: int) -> int:
        total = 0
        cells = self.lines[key >> 2 * _LINE_BITS]
        for colour in (0, 1):
            if (key >> colour * _LINE_BITS & _STONES).bit_count() < 2:
                continue
            for cell, pattern in zip(cells, self.patterns[key][colour], strict=True):
                if counted := _COUNTS.get(shape(pattern)):
                    plane, count = counted
                    total += count << self.shifts[plane][colour] + 4 * cell
        return total


_grid = cache(Grid)


class Position:
    """`wins`, `forks`, `fours` and `threes` give counters by cell; `cells` lists those in use."""

    def __init__(self, board: Board) -> None:
        self.size = board.size
        self.centre = self.cell(board.centre)
        self.grid = _grid(board.size)
        self.keys = [number << 2 * _LINE_BITS for number in range(len(self.grid.lines))]
        # Two bits for each cell. Unlike a hash it has no collisions, so proofs can rest on it.
        self.stones = 0
        self._threats = 0
        self._history: list[tuple[int, int, int]] = []
        for colour, side in enumerate(Side):
            for point in board.stones(side):
                self.turn = colour
                self.push(self.cell(point))
        self._history.clear()
        self.turn = list(Side).index(board.turn)

    def cell(self, point: Point) -> int:
        return point.row * self.size + point.col

    def point(self, cell: int) -> Point:
        return Point(cell % self.size, cell // self.size)

    @property
    def ply(self) -> int:
        """How many moves can be taken back."""
        return len(self._history)

    @property
    def is_full(self) -> bool:
        return self.stones.bit_count() == self.grid.area

    def empty_cells(self) -> list[int]:
        return [cell for cell in range(self.grid.area) if not self.stones >> 2 * cell & 0b11]

    def push(self, cell: int) -> None:
        keys, known, threats, turn = self.keys, self.grid.threats, self._threats, self.turn
        self._history.append((cell, threats, self.stones))
        for line, step in self.grid.steps[turn][cell]:
            key = keys[line]
            keys[line] = key + step
            if change := known[key + step] - known[key]:
                threats += change
        self._threats = threats
        self.stones |= 1 << 2 * cell + turn
        self.turn = 1 - turn

    def skip(self) -> None:
        """Pass, which the rule does not allow: it shows what the other side threatens."""
        self._history.append((-1, self._threats, self.stones))
        self.turn = 1 - self.turn

    def pop(self) -> None:
        cell, self._threats, self.stones = self._history.pop()
        keys = self.keys
        self.turn = turn = 1 - self.turn
        for line, step in self.grid.steps[turn][cell]:
            keys[line] -= step

    def rewind(self, ply: int) -> None:
        while len(self._history) > ply:
            self.pop()

    def wins(self, colour: int) -> int:
        return self._threats >> self.grid.shifts[_WINS][colour] & self.grid.plane

    def forks(self, colour: int) -> int:
        return self._threats >> self.grid.shifts[_FOURS][colour] & self.grid.several

    def fours(self, colour: int) -> int:
        """Where a stone makes a four, forks included."""
        return self._threats >> self.grid.shifts[_FOURS][colour] & self.grid.plane

    def threes(self, colour: int) -> int:
        """Where a stone makes an open three."""
        return self._threats >> self.grid.shifts[_THREES][colour] & self.grid.plane

    def closed_threes(self, colour: int) -> int:
        """Where a stone makes a three that can become a four, but not an open one."""
        return self._threats >> self.grid.shifts[_CLOSED_THREES][colour] & self.grid.plane

    def building_fours(self, colour: int) -> int:
        """Where a stone makes a four, and on another line a three that can become one."""
        if not (fours := self.fours(colour)):
            return 0
        threes = self.closed_threes(colour) | self.threes(colour)
        return fours & ((threes | threes >> 1) & self.grid.ones) * 0b1111

    def cells(self, counters: int) -> list[int]:
        found, below = [], self.grid.below
        while counters:
            cell = counters.bit_length() - 1 >> 2
            found.append(cell)
            counters &= below[cell]
        return found

    def shapes(self, cell: int, colour: int) -> list[Shape]:
        """What a stone here would make in each direction."""
        known = self.grid.patterns
        return [shape(known[self.keys[line]][colour][i]) for line, i in self.grid.through[cell]]

    def saves(self) -> list[int]:
        """Every move that leaves the opponent, who threatens to win, no winning point."""
        return self._defences(self.wins(1 - self.turn), self._stop_win)

    def fork_defences(self) -> list[int]:
        """Every move that leaves the opponent, who threatens a fork, none."""
        return self._defences(self.forks(1 - self.turn), self._stop_fork)

    def _defences(self, threats: int, stop: Callable[[int], list[int]]) -> list[int]:
        first, *others = self.cells(threats)
        moves = stop(first)
        for cell in others:
            also = stop(cell)
            moves = [move for move in moves if move in also]
        return moves

    def _stop_win(self, cell: int) -> list[int]:
        shapes = self.shapes(cell, 1 - self.turn)
        if shapes.count(Shape.WIN) > 1:
            return [cell]
        return [cell, *self._spoilers(cell, shapes.index(Shape.WIN), Shape.WIN)]

    def _stop_fork(self, cell: int) -> list[int]:
        shapes = self.shapes(cell, 1 - self.turn)
        fours = [direction for direction, made in enumerate(shapes) if made >= Shape.FOUR]
        if len(fours) == 1:
            return [cell, *self._spoilers(cell, fours[0], Shape.OPEN_FOUR)]
        moves = [cell]
        if len(fours) == 2:
            for spoilt, left in (fours, fours[::-1]):
                if shapes[left] is Shape.FOUR:
                    moves += self._spoilers(cell, spoilt, Shape.FOUR)
        return moves

    def _spoilers(self, cell: int, direction: int, least: Shape) -> list[int]:
        line, index = self.grid.through[cell][direction]
        pattern = self.grid.patterns[self.keys[line]][1 - self.turn][index]
        cells = self.grid.lines[line]
        return [cells[index + offset] for offset in spoilers(pattern, least)]
