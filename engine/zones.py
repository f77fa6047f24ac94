"""Relevance zones: where one more stone of the defender's could spoil a proved win.

A quiet move has hundreds of replies. Once one of them is refuted by threats, so is every reply
outside that proof's zone: the win holds against both stones at once, and so against either.
"""

from functools import cache

from engine.position import Position
from engine.shapes import Shape, cuts, shape, spoilers
from engine.threats import Wins, forced_replies, known_win


def zone_of(position: Position, wins: Wins) -> list[int] | None:
    """The zone of the known win of the side to move. None if it is not all threats."""
    ply, walk = position.ply, _Walk(position, wins)
    whole = walk.attack()
    position.rewind(ply)
    return position.cells(walk.zone) if whole else None


@cache
def _weakening(pattern: int) -> tuple[int, ...]:
    """The offsets at which an opposing stone lessens a threat, or opens a new way to stop it."""
    made = shape(pattern)
    levels = [made] if made is Shape.WIN else {Shape.FOUR, made}
    return tuple(
        offset
        for offset, cut in cuts(pattern)
        if shape(cut) < made
        or any(set(spoilers(cut, least)) - set(spoilers(pattern, least)) for least in levels)
    )


class _Walk:
    def __init__(self, position: Position, wins: Wins) -> None:
        self.zone = 0
        """Counters by cell, as the position gives its threats."""
        self._position, self._wins = position, wins
        self._attacker, self._defender = position.turn, 1 - position.turn
        self._seen: set[int] = set()

    def attack(self) -> bool:
        position = self._position
        if position.stones in self._seen:
            return True
        self._seen.add(position.stones)
        if not (win := known_win(position, self._wins)):
            return False
        if position.wins(self._attacker):
            self._guard(win.move, Shape.WIN)
            return True
        if position.forks(self._attacker) and not position.wins(self._defender):
            self._guard(win.move, Shape.FOUR)
            self.zone |= position.fours(self._defender)
            return True
        self.zone |= 1 << 4 * win.move
        position.push(win.move)
        whole = self._defend()
        position.pop()
        return whole

    def _defend(self) -> bool:
        position, defender = self._position, self._defender
        if (replies := forced_replies(position)) is None:
            return False
        # A stone here would give the defender a win.
        self.zone |= position.fours(defender)
        if threats := position.wins(self._attacker):
            least = Shape.WIN
        else:
            least, threats = Shape.FOUR, position.forks(self._attacker)
            # And here, a counter-four.
            self.zone |= position.threes(defender) | position.closed_threes(defender)
        for cell in position.cells(threats):
            self._guard(cell, least)
        for reply in replies:
            position.push(reply)
            whole = self.attack()
            position.pop()
            if not whole:
                return False
        return True

    def _guard(self, cell: int, least: Shape) -> None:
        """Add the attacker's threat at a cell, on each line where it makes at least this shape."""
        grid, keys = self._position.grid, self._position.keys
        self.zone |= 1 << 4 * cell
        for line, index in grid.through[cell]:
            pattern = grid.patterns[keys[line]][self._attacker][index]
            if shape(pattern) >= least:
                for offset in _weakening(pattern):
                    self.zone |= 1 << 4 * grid.lines[line][index + offset]
