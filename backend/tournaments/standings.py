"""Players in order of rank, kept in order as their entries change."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from backend.tournaments.record import Entry
from backend.wire.accounts import Person
from backend.wire.tournaments import Kind, Standing


class TieBreaks(NamedTuple):
    buchholz: float = 0.0
    sonneborn_berger: float = 0.0


class _Key(NamedTuple):
    """The best sorts first. Equal `merit` is equal rank."""

    merit: tuple[float, ...]
    joined_at: float
    person: str


class Standings:
    """In an arena, a change or a page takes about as long with 1,000 players as with 100."""

    def __init__(self, kind: Kind, entries: Iterable[Entry] = ()) -> None:
        self._kind = kind
        self.entries: dict[str, Entry] = {}
        self.active: set[str] = set()
        self._keys: dict[str, _Key] = {}
        self._order: list[_Key] = []
        self.update(entries)

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Entry]:
        return (self.entries[key.person] for key in self._order)

    def update(self, entries: Iterable[Entry]) -> None:
        changed = {entry.person: entry for entry in entries}
        self.entries |= changed
        # A Swiss result moves the tie-breaks of everyone who has met either player.
        for entry in (changed if self._kind is Kind.ARENA else self.entries).values():
            self._place(entry)

    def rank_of(self, person: str) -> int:
        """0 for someone who has no row."""
        key = self._keys.get(person)
        return bisect_left(self._order, (key.merit,)) + 1 if key else 0

    def between(self, start: int, end: int) -> list[str]:
        return [key.person for key in self._order[start:end]]

    def tie_breaks(self, entry: Entry) -> TieBreaks:
        """A forfeit counts like any game. A bye, or a game with no result, adds nothing."""
        if self._kind is Kind.ARENA:
            return TieBreaks()
        games = [
            (self.entries[opponent].tally.score, share)
            for opponent, share in entry.tally.met
            if share is not None
        ]
        return TieBreaks(
            float(sum(score for score, _ in games)),
            float(sum(score * share for score, share in games)),
        )

    def row(self, user: Person) -> Standing:
        entry = self.entries[user.id]
        tally, tie_breaks = entry.tally, self.tie_breaks(entry)
        return Standing(
            user,
            tally.score,
            self.rank_of(user.id),
            entry.attendance,
            tally.played,
            tally.wins,
            tie_breaks.buchholz,
            tie_breaks.sonneborn_berger,
            tally.streak,
            tally.sheet,
            entry.room,
        )

    def _place(self, entry: Entry) -> None:
        person, tally = entry.person, entry.tally
        if old := self._keys.pop(person, None):
            del self._order[bisect_left(self._order, old)]
        if entry.is_shown:
            ties = (tally.wins,) if self._kind is Kind.ARENA else self.tie_breaks(entry)
            merit = tuple(-value for value in (tally.score, *ties))
            self._keys[person] = _Key(merit, entry.joined_at, person)
            insort(self._order, self._keys[person])
        (self.active.add if entry.is_active else self.active.discard)(person)
