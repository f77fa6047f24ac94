"""The games of whoever is at the device. Those that the storage has no room for stay in memory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import merge
from itertools import chain
from typing import Any

from msgspec.structs import replace

from web.py.history.chunks import ChunkedGames, Index, Summary, by_time
from web.py.history.entries import Entry
from web.py.progress.player_store import PlayerStores
from web.py.storage.saved import LimitedStorage, MemoryStorage

KEY = "caro.history"
# In characters. Games never take the last of the storage, where progress must have room to grow.
RESERVE = 200_000


class PlayerGames:
    def __init__(self, player_stores: PlayerStores) -> None:
        self._player_stores, self._storage = player_stores, player_stores.storage
        self._memory = MemoryStorage()
        self._of = cache(self._open)
        player_stores.include(self)

    def _open(self, person: str) -> tuple[ChunkedGames, ChunkedGames]:
        key = f"{KEY}.{person or 'local'}"
        return ChunkedGames(self._storage, key), ChunkedGames(self._memory, key)

    @property
    def _own(self) -> tuple[ChunkedGames, ChunkedGames]:
        """What is stored, and the overflow."""
        return self._of(self._player_stores.person)

    @property
    def is_overflowing(self) -> bool:
        return bool(self._own[1].index().chunks)

    def summaries(self) -> list[Summary]:
        return [summary for games in self._own for summary in games.index().chunks]

    def newest_first(self) -> Iterator[Entry]:
        return merge(*(games.newest_first() for games in self._own), key=by_time, reverse=True)

    def find(self, id: str) -> Entry | None:
        return next((g for games in self._own for g in games.naming(id) if g.id == id), None)

    def against(self, person: str) -> list[Entry]:
        """Newest first."""
        named = (game for games in self._own for game in games.naming(person))
        found = (game for game in named if game.opponent and game.opponent.id == person)
        return sorted(found, key=by_time, reverse=True)

    def unsent(self) -> Iterator[Entry]:
        return chain.from_iterable(games.unsent() for games in self._own)

    def add(self, games: Iterable[Entry]) -> None:
        stored, overflow = self._own
        if not (new := stored.lacking(games)):
            return
        if isinstance(self._storage, LimitedStorage) and not self._storage.has_room(RESERVE):
            overflow.add(new)
        else:
            stored.add(new)
            overflow.drain(stored.add)

    def mark_sent(self, ids: set[str]) -> None:
        for games in self._own:
            games.mark_sent(ids)

    def index(self) -> Index:
        """For how far the sync has come. What is only in memory must be fetched again next time."""
        stored, overflow = (games.index() for games in self._own)
        return overflow if overflow.cursor else stored

    def note(self, **fields: Any) -> None:
        self._own[self.is_overflowing].note(**fields)

    def anonymise(self, person: str) -> None:
        def without_name(game: Entry) -> Entry:
            if not (online := game.online):
                return game
            x, o = (
                replace(p, name=None, avatar=None) if p.id == person else p
                for p in (online.x, online.o)
            )
            return replace(game, online=replace(online, x=x, o=o))

        for games in self._own:
            games.change_naming(person, without_name)

    def mend(self, key: str, old: str) -> None:
        self._own[0].mend(key, old)

    def take_over(self, person: str) -> None:
        for theirs, own in zip(self._of(person), self._own, strict=True):
            _move(theirs, own)

    def put_away(self, person: str) -> None:
        for games in self._of(person):
            games.keep_only_unsent()

    def erase(self) -> None:
        for games in self._own:
            games.drain(lambda _games: None)


def _move(source: ChunkedGames, target: ChunkedGames) -> None:
    def take(games: Sequence[Entry]) -> None:
        target.add(replace(game, unsent=True) for game in games)

    source.drain(take)
