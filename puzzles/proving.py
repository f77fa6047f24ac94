"""A prover that, unlike the engine's solver, also finds wins that need a quiet move.

A *quiet* move threatens neither to win nor to fork, so every reply to it must be tried. A stone
never harms its owner, so no reply is worse than a pass: a quiet move that does not win against a
pass does not win at all. A block that is forced does not count as quiet.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from engine.position import Position
from engine.rules import Board
from engine.shapes import Shape
from engine.slices import Thought
from engine.threats import OutOfWorkError, Win, Wins, forced_replies, known_win, winning_line

T = TypeVar("T")

# Within this length no move can afford to be quiet, so with n quiet moves n more is exact.
_ALWAYS_FORCING = 3
_SLICE = 200


@dataclass
class Allowance:
    """How many more positions may be looked at."""

    nodes: int


@cache
def _stars(size: int) -> list[int]:
    """For each cell, a mask of the counters of those that could share a five with it."""
    grid = Position(Board(size)).grid
    return [
        sum(
            0b1111 << 4 * near
            for near in {cell for line, i in at for cell in grid.lines[line][max(i - 4, 0) : i + 5]}
        )
        for at in grid.through
    ]


class Prover:
    """Its searches raise `OutOfWorkError` once they have used up their allowance."""

    def __init__(self, board: Board) -> None:
        self.position = Position(board)
        self.wins: Wins = ({}, {})
        # By the attacker's colour and quiet moves, then the stones: the longest length with no win.
        self._failed: dict[tuple[int, int], dict[int, int]] = {}
        # By length: the move that last won. Most replies to a quiet move change nothing.
        self._killers: dict[int, int] = {}
        self._slice_left = 0

    def find(self, length: int, quiet: int, allowance: Allowance) -> Thought[Win | None]:
        """A win for the side to move within `length`, with at most so many quiet moves."""
        return self._in_slices(lambda: self._attack(length, quiet), allowance)

    def shortest(self, length: int, quiet: int, allowance: Allowance) -> Thought[Win | None]:
        for limit in range(1, length + 1):
            if win := (yield from self.find(limit, quiet, allowance)):
                return win
        return None

    def try_move(self, move: int, length: int, quiet: int, allowance: Allowance) -> Thought[int]:
        """The length of a win that starts with `move`; 0 if none is found within `length`."""
        return self._in_slices(lambda: self._try(move, length, quiet), allowance)

    def replies(self) -> list[int]:
        """Every move of the side to move that does not lose at once, the likeliest first."""
        position = self.position
        if (forced := forced_replies(position)) is not None:
            return forced
        position.skip()
        threatened = self._main_line()
        position.pop()
        fours = position.cells(position.fours(position.turn))
        return list(dict.fromkeys(threatened + fours + position.empty_cells()))

    def line(self) -> list[int]:
        """The proved win of the side to move, played out."""
        return winning_line(self.position, self.wins)

    def _main_line(self) -> list[int]:
        """As much of the proved win of the side to move as is cheap to read."""
        position, line = self.position, []
        ply = position.ply
        while win := known_win(position, self.wins):
            line.append(win.move)
            position.push(win.move)
            if win.length == 1 or not (replies := forced_replies(position)):
                break
            line += replies
            position.push(replies[0])
        position.rewind(ply)
        return line

    def _in_slices(self, search: Callable[[], T], allowance: Allowance) -> Thought[T]:
        ply = self.position.ply
        while True:
            given = self._slice_left = min(_SLICE, allowance.nodes)
            try:
                return search()
            except OutOfWorkError:
                if given == allowance.nodes:
                    raise
            finally:
                allowance.nodes -= given - self._slice_left
                self.position.rewind(ply)
            yield

    def _attack(self, length: int, quiet: int) -> Win | None:
        position = self.position
        me, key = position.turn, position.stones
        if (win := known_win(position, self.wins)) and win.length <= length:
            return win
        pressed = position.wins(1 - me)
        if length < (2 if pressed else 3):
            return None
        quiet = max(min(quiet, length - _ALWAYS_FORCING), 0)
        failed = self._failed.setdefault((me, quiet), {})
        if failed.get(key, 0) >= length:
            return None
        if not (quiet or pressed or position.fours(me) or position.threes(me)):
            return None
        if quiet and (win := self._attack(length, 0)):
            return win
        if not self._slice_left:
            raise OutOfWorkError
        self._slice_left -= 1

        for move in position.saves() if pressed else self._moves(length, quiet):
            if found := self._try(move, length, quiet):
                self._killers[length] = move
                return Win(move, found)
        failed[key] = length
        return None

    def _try(self, move: int, length: int, quiet: int) -> int:
        position = self.position
        me, key = position.turn, position.stones
        if position.wins(me) >> 4 * move & 0b1111:
            return 1
        pressed = position.wins(1 - me)
        position.push(move)
        spent = not (pressed or position.wins(me) or position.forks(me))
        rest = self._defend(length - 1, quiet - spent) if quiet >= spent else 0
        position.pop()
        if not rest:
            return 0
        if not (known := self.wins[me].get(key)) or known.length > rest + 1:
            self.wins[me][key] = Win(move, rest + 1)
        return rest + 1

    def _defend(self, length: int, quiet: int) -> int:
        """The moves that the attacker still needs against the best reply; 0 if over `length`."""
        position = self.position
        attacker = 1 - position.turn
        longest = 1 if position.wins(attacker) else 2
        if position.wins(position.turn) or longest > length or position.is_full:
            return 0
        if longest == 2 and not position.forks(attacker):
            if position.forks(position.turn):
                return 0
            position.skip()
            threat = self._attack(length, quiet)
            position.pop()
            if not threat:
                return 0
        for reply in self.replies():
            position.push(reply)
            win = self._attack(length, quiet)
            position.pop()
            if not win:
                return 0
            longest = max(longest, win.length)
        return longest

    def _moves(self, length: int, quiet: int) -> Iterator[int]:
        position = self.position
        me = position.turn
        fours, threes = position.fours(me), position.threes(me)
        worth = 2 * threes + 3 * fours
        killer = self._killers.get(length)
        forcing = fours | threes
        # A closed three threatens a fork if it can become a four where another line does.
        for crossing in position.cells(position.building_fours(me)):
            forcing |= position.closed_threes(me) & _stars(position.size)[crossing]
        moves = position.cells(forcing)
        moves.sort(key=lambda cell: -16 if cell == killer else -(worth >> 4 * cell & 0b1111))
        allowed = forced_replies(position)
        yield from (move for move in moves if allowed is None or move in allowed)
        if quiet:
            others = (
                filter(self._may_matter, position.empty_cells()) if allowed is None else allowed
            )
            yield from (move for move in others if move not in moves)

    def _may_matter(self, cell: int) -> bool:
        """Whether a stone here could share a five with one that is on the board."""
        return any(max(self.position.shapes(cell, colour)) >= Shape.TWO for colour in (0, 1))
