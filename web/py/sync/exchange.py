"""Syncs this device with the server. Any step may fail, and any may be done again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from enum import IntEnum
from typing import Generic, Protocol, TypeVar

from backend.wire.practice import Practice
from backend.wire.profiles import FinishedGame, GamePage
from backend.wire.quests import Progress
from web.py.progress.player_store import PlayerStore, TokenOwner
from web.py.progress.practice import PracticeStore
from web.py.quests.facts import quest_event_of_online
from web.py.quests.store import QuestStore
from web.py.sync.batches import batches, practice_differences, quest_differences

T = TypeVar("T")
# How far back a new sign-in looks. The player's other devices have counted what is older.
_MOST_GAMES = 100


class Fetch(IntEnum):
    """How much of what is new elsewhere to ask for. Each includes those before it."""

    NOTHING = 0
    # After a game. The rest may be large, and is seldom new.
    GAMES = 1
    ALL = 2


class ApiClient(Protocol):
    token: str | None

    async def get(self, path: str, answer: type[T]) -> T: ...

    async def post(self, path: str, body: object, answer: type[T]) -> T: ...

    async def send(self, method: str, path: str, body: object) -> str: ...


class Store(Protocol[T]):
    player_store: PlayerStore[T]

    def progress(self) -> T: ...

    def take(self, copy: T) -> None: ...


class PlayerChangedError(Exception):
    """The device is no longer with the person for whom the exchange began."""


class _Replica(Generic[T]):
    """One value here, and what the server is known to have of it."""

    def __init__(self, store: Store[T], differences: Callable[[T, T], Iterator[T]]) -> None:
        self._store, self._player_store, self._differences = store, store.player_store, differences
        self.theirs: T | None = None

    def take(self, theirs: T) -> None:
        self.theirs = theirs
        self._store.take(theirs)

    def lacking(self) -> list[T]:
        entries = self._differences(
            self._store.progress(), self.theirs or self._player_store.kind()
        )
        return batches(list(entries), self._player_store.merge)

    def note_sent(self, batch: T) -> None:
        self.theirs = self._player_store.merge(self.theirs or batch, batch)

    def settle(self) -> None:
        if not self.lacking():
            self._player_store.save(self._store.progress(), unsent=False)


class Exchange:
    """For one sign-in."""

    def __init__(self, quest_store: QuestStore, practice: PracticeStore, api: ApiClient) -> None:
        self._journal, self._player_stores = quest_store, practice.player_stores
        self._api, self.token = api, api.token
        self._quests = _Replica(quest_store, quest_differences)
        self._practice = _Replica(practice, practice_differences)

    def _owner(self) -> TokenOwner:
        """Asked after every wait, so that nothing is sent or kept for the wrong person."""
        player_stores = self._player_stores
        if (
            not (owner := player_stores.owner)
            or not self.token == self._api.token == player_stores.token
        ):
            raise PlayerChangedError
        return owner

    async def run(self, fetch: Fetch) -> None:
        """What is new here is sent in any case."""
        self._owner()
        await self._level_practice(fetch)
        await self._level_quests(fetch)

    async def _level_practice(self, fetch: Fetch) -> None:
        practice, path = self._practice, "me/practice"
        if fetch is Fetch.ALL or practice.theirs is None:
            practice.take(await self._answer(self._api.get(path, Practice)))
        for batch in practice.lacking():
            await self._answer(self._api.send("POST", path, batch))
            practice.note_sent(batch)
        practice.settle()

    async def _level_quests(self, fetch: Fetch) -> None:
        quests, path = self._quests, "me/quests"
        # What was earned before this sign-in must be known first, or it would be news again.
        # Later the games come first, so that their news is not left to another device.
        is_first = quests.theirs is None
        if is_first:
            quests.take(await self._answer(self._api.get(path, Progress)))
        if fetch >= Fetch.GAMES:
            await self._count_games()
        # The answer to an addition has everything too.
        if fetch >= Fetch.GAMES and not (is_first or quests.lacking()):
            quests.take(await self._answer(self._api.get(path, Progress)))
        # The second round sends what the answers of the first have completed.
        for _round in range(2):
            for batch in quests.lacking():
                quests.take(await self._answer(self._api.post(path, batch, Progress)))
        quests.settle()

    async def _answer(self, request: Awaitable[T]) -> T:
        answer = await request
        self._owner()
        return answer

    async def _count_games(self) -> None:
        """The server's list has also the games that ended while the player was away."""
        games = await self._new_games()
        for game in reversed(games):
            if quest_event := quest_event_of_online(game, self._owner().person):
                self._journal.record(quest_event)
            self._player_stores.note_game(game.id)
            # Reading a game takes a slow phone a frame or more.
            await asyncio.sleep(0)
        self._owner()

    async def _new_games(self) -> list[FinishedGame]:
        owner, before = self._owner(), ""
        until = f"&until={owner.last_game}" if owner.last_game else ""
        games: list[FinishedGame] = []
        while len(games) < _MOST_GAMES:
            page = await self._api.get(f"games?user={owner.person}{until}{before}", GamePage)
            for game in page.games:
                if game.id == owner.last_game:
                    return games
                games.append(game)
            if not page.next:
                break
            before = f"&before={page.next}"
        return games
