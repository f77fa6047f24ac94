"""The exact threat solver: wins by continuous fours, or by fours and open threes.

A win that it reports holds against every defence and every counter-four. Its *length* is the
number of the winner's own moves, the winning stone and answers to counter-fours included.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from engine.position import Position


class OutOfWorkError(Exception):
    """The solver used up its allowance. Asked again, it goes on from what it has learned."""


class Win(NamedTuple):
    move: int
    length: int


# For each colour, its known wins by the stones on the board. Every position that a win can lead
# to is here too, with a shorter win, unless it is won at once or by a fork.
Wins: TypeAlias = tuple[dict[int, Win], dict[int, Win]]


def forced_replies(position: Position) -> list[int] | None:
    """All moves that meet the opponent's four or threatened fork; None if there is no threat."""
    me = position.turn
    if position.wins(1 - me):
        return position.saves()
    if not position.forks(1 - me):
        return None
    blocks = position.fork_defences()
    return blocks + [cell for cell in position.cells(position.fours(me)) if cell not in blocks]


def known_win(position: Position, wins: Wins) -> Win | None:
    """The win of the side to move, if it is plain to see or already proved."""
    me = position.turn
    if points := position.wins(me):
        return Win(position.cells(points)[0], 1)
    if (forks := position.forks(me)) and not position.wins(1 - me):
        return Win(position.cells(forks)[0], 2)
    return wins[me].get(position.stones)


def last_stand(position: Position) -> int:
    """A move for when nothing holds: a person may yet miss the other way to win."""
    foe = 1 - position.turn
    return position.cells(position.wins(foe) or position.forks(foe))[0]


def winning_line(
    position: Position, wins: Wins, likely: Callable[[], list[int]] = list
) -> list[int]:
    """The known win of the side to move, played out against the longest resistance.

    After a quiet move that is one of the `likely` replies, if the win against any of them is known.
    """

    def resistance(reply: int) -> int:
        position.push(reply)
        win = known_win(position, wins)
        position.pop()
        return win.length if win else 0

    ply, line = position.ply, []
    while win := known_win(position, wins):
        line.append(win.move)
        if win.length == 1:
            break
        position.push(win.move)
        replies = forced_replies(position)
        if replies is None:
            replies = list(filter(resistance, likely())) or position.empty_cells()
        line.append(max(replies, key=resistance) if replies else last_stand(position))
        position.push(line[-1])
    position.rewind(ply)
    return line


class Solver:
    def __init__(self, position: Position, *, threes: bool, wins: Wins | None = None) -> None:
        """Given `wins`, it adds to them, and builds on those of any kind that are there."""
        self.position = position
        self.nodes = 0
        self._threes = threes
        self._last_node = 0
        self._won: Wins = wins or ({}, {})
        # By the attacker's colour, then the stones: the longest length that has no win.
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


class LearningSolver(Solver):
    """Tries first the moves that won most lately: most replies to a quiet move change nothing."""

    def __init__(self, position: Position, wins: Wins) -> None:
        super().__init__(position, threes=True, wins=wins)
        # By colour and cell: the count of nodes when a stone there last won.
        self._last_won = [[0] * position.grid.area for _ in wins]

    def _attack(self, length: int) -> Win | None:
        before = self.nodes
        win = super()._attack(length)
        if win and self.nodes > before:
            self._last_won[self.position.turn][win.move] = self.nodes
        return win

    def _threats(self) -> list[int]:
        last_won = self._last_won[self.position.turn]
        return sorted(super()._threats(), key=last_won.__getitem__, reverse=True)


class HastySolver(Solver):
    """Tries only the fours that prepare another. It misses a few wins, for a part of the work."""

    def __init__(self, position: Position, wins: Wins) -> None:
        super().__init__(position, threes=False, wins=wins)

    def _threats(self) -> list[int]:
        position = self.position
        return position.cells(position.building_fours(position.turn))
