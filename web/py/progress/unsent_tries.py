"""Tries at puzzles that have yet to reach the server."""

from __future__ import annotations

from msgspec import Struct

from backend.wire.puzzles import Try


class UnsentTries(Struct, frozen=True):
    """First tries at shipped puzzles, and solves of community ones, each in order."""

    tries: tuple[Try, ...] = ()
    solves: tuple[Try, ...] = ()

    def followed_by(self, later: UnsentTries) -> UnsentTries:
        """A puzzle keeps its first try, and its latest solve."""
        return UnsentTries(
            self.tries + _without(later.tries, *self.tries),
            _without(self.solves, *later.solves) + later.solves,
        )

    def without(self, sent: Try) -> UnsentTries:
        return UnsentTries(_without(self.tries, sent), _without(self.solves, sent))


def _without(tries: tuple[Try, ...], *gone: Try) -> tuple[Try, ...]:
    puzzles = {other.puzzle for other in gone}
    return tuple(other for other in tries if other.puzzle not in puzzles)
