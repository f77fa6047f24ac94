"""Looks through the player's games for mistakes, one game at a time, the newest first.

The worker drops a request for a newer one. So only a screen with no other use for the engine runs
this, as its own work, which ends when the player leaves. A game that was cut short is begun again.
"""

import asyncio
from itertools import islice
from typing import NamedTuple

from backend.wire.practice import MOST_MISTAKES, MOST_SEARCHED
from engine.rules import Side
from puzzles.mistakes import Miss
from web.py.computer.mistakes_request import MistakesRequest
from web.py.history.entries import Entry
from web.py.history.store import GameHistory, replayed
from web.py.mistakes.records import game_key
from web.py.mistakes.store import MistakeStore
from web.py.shell.app import App

# Games older than the latest few wait while there is enough to practise.
ALWAYS_SEARCHED = 10
ENOUGH_DUE = 12
# How soon it notices a game that has come from the server, or a new day.
_WATCH_SECONDS = 1


class Search(NamedTuple):
    done: int
    total: int


class MistakeFinder:
    def __init__(self, app: App) -> None:
        self._app, self._history = app, app.shared(GameHistory)
        self._store = app.shared(MistakeStore)
        self.search: Search | None = None

    async def run(self) -> None:
        """Goes on until it is cancelled."""
        self._history.fetch()
        while True:
            seen = self._state()
            await self._search()
            self._app.render()
            while self._state() == seen:
                await asyncio.sleep(_WATCH_SECONDS)

    def _state(self) -> object:
        return self._person, self._history.count(), self._store.today()

    @property
    def _person(self) -> str:
        return self._store.practice.player_stores.person

    async def _search(self) -> None:
        person, waiting = self._person, self._waiting()
        try:
            for done, (place, entry) in enumerate(waiting):
                if place >= ALWAYS_SEARCHED and self._has_enough(entry):
                    break
                past = replayed(entry)
                if not past or self._store.is_in_play(past.game.board):
                    continue
                self.search = Search(done, len(waiting))
                self._app.render()
                request = MistakesRequest(past.game, (past.side,) if past.side else tuple(Side))
                misses = await self._app.computer.ask(request, list[Miss])
                if self._person != person:
                    break
                self._store.add(past, [one for one in misses if one.ply >= entry.opening_stones])
        finally:
            if self.search:
                self.search = None
                self._store.practice.share(False)

    def _waiting(self) -> list[tuple[int, Entry]]:
        """The games that have not been searched, each with its place in the history."""
        searched = self._store.practice.progress().searched
        # The mark of a game that is older than all of a full set would not be kept.
        oldest = min(searched) if len(searched) >= MOST_SEARCHED else ""
        return [
            (place, entry)
            for place, entry in enumerate(islice(self._history.games.newest_first(), MOST_SEARCHED))
            if oldest < (key := game_key(entry.id, entry.ended_at)) and key not in searched
        ]

    def _has_enough(self, entry: Entry) -> bool:
        kept = self._store.practice.progress().mistakes
        is_full = len(kept) >= MOST_MISTAKES and game_key(entry.id, entry.ended_at) < min(kept)
        return is_full or len(self._store.overview().due) >= ENOUGH_DUE
