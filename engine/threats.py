"""The exact threat solver: wins by continuous fours, or by fours and open threes.

A win that it reports holds against every defence and every counter-four. Its *length* is the
number of the winner's own moves, the winning stone and answers to counter-fours included.
"""

from typing import NamedTuple

from engine.position import Position


class OutOfWorkError(Exception):
    """The solver used up its allowance. Asked again, it goes on from what it has learned."""


class Win(NamedTuple):
    move: int
    length: int


def forced_replies(position: Position) -> list[int] | None:
    """All moves that meet the opponent's four or threatened fork; None if there is no threat."""
    me = position.turn
    if position.wins(1 - me):
        return position.saves()
    if not position.forks(1 - me):
        return None
    blocks = position.fork_defences()
    return blocks + [cell for cell in position.cells(position.fours(me)) if cell not in blocks]


class Solver:
    def __init__(self, position: Position, *, threes: bool) -> None:
        self.position = position
        self.nodes = 0
        self._threes = threes
        self._last_node = 0
        # By the attacker's colour, then the stones: a win, or the longest length that has none.
        self._won: tuple[dict[int, Win], ...] = ({}, {})
        self._failed: tuple[dict[int, int], ...] = ({}, {})

    def find(self, length: int, work: int) -> Win | None:
        """A win within `length` for the side to move, looking at no more than `work` positions."""
        self._last_node = self.nodes + work
        ply = self.position.ply
        try:
            return self._attack(length)
        finally:
            self.position.rewind(ply)

    def shortest(self, length: int, work: int) -> Win | None:
        """Like `find`, but no win by the same kind of threats is shorter."""
        last_node = self.nodes + work
        for limit in range(1, length + 1):
            if win := self.find(limit, last_node - self.nodes):
                return win
        return None

    def _attack(self, length: int) -> Win | None:
        position = self.position
        me = position.turn
        if wins := position.wins(me):
            return Win(position.cells(wins)[0], 1)
        if length < 2:
            return None
        pressed = position.wins(1 - me)
        if not pressed:
            if forks := position.forks(me):
                return Win(position.cells(forks)[0], 2)
            if length < 3:
                return None

        key = position.stones
        if (known := self._won[me].get(key)) and known.length <= length:
            return known
        if self._failed[me].get(key, 0) >= length:
            return None
        if self.nodes >= self._last_node:
            raise OutOfWorkError
        self.nodes += 1

        for move in position.saves() if pressed else self._threats():
            position.push(move)
            rest = self._defend(length - 1)
            position.pop()
            if rest:
                win = self._won[me][key] = Win(move, rest + 1)
                return win
        self._failed[me][key] = length
        return None

    def _defend(self, length: int) -> int:
        """The moves that the attacker still needs against the best reply; 0 if over `length`."""
        position = self.position
        attacker = 1 - position.turn
        if position.wins(position.turn):
            return 0
        longest = 1 if position.wins(attacker) else 2
        if longest > length or (longest == 2 and not self._threes):
            return 0
        replies = forced_replies(position)
        if replies is None:
            return 0
        # A four can have two answers here, so even a win by fours is a tree.
        for reply in replies:
            position.push(reply)
            win = self._attack(length)
            position.pop()
            if not win:
                return 0
            longest = max(longest, win.length)
        return longest

    def _threats(self) -> list[int]:
        """The attacker's forcing moves, those that work on most lines first."""
        position = self.position
        fours, threes = position.fours(position.turn), position.threes(position.turn)
        # Against a threatened fork, a three is too slow unless it also blocks.
        moves = position.cells(fours | threes if self._threes else fours)
        if self._threes and position.forks(1 - position.turn):
            replies = forced_replies(position) or []
            moves = [move for move in moves if move in replies]
        worth = 2 * threes + 3 * fours
        moves.sort(key=lambda cell: -(worth >> 4 * cell & 0b1111))
        return moves
