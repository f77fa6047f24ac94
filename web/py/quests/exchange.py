"""Brings this device and the server level. Any step may fail, and any may be done again."""

import asyncio
from collections.abc import Iterator
from typing import Protocol, TypeVar

import msgspec

from backend.wire.profiles import FinishedGame, GamePage
from backend.wire.quests import Progress, merge
from backend.wire.sockets import MESSAGE_BYTES
from web.py.quests.facts import occasion_of_online
from web.py.quests.journal import Journal
from web.py.quests.locker import Holder

T = TypeVar("T")
_PATH = "me/quests"
# How far back a new sign-in looks. The player's other devices have counted what is older.
_MOST_GAMES = 100


class Line(Protocol):
    token: str | None

    async def get(self, path: str, answer: type[T]) -> T: ...

    async def post(self, path: str, body: object, answer: type[T]) -> T: ...


class PlayerChangedError(Exception):
    """The device is no longer with the person for whom the exchange began."""


class Exchange:
    """For one sign-in."""

    def __init__(self, journal: Journal, line: Line) -> None:
        self._journal, self._line, self.token = journal, line, line.token
        self._theirs: Progress | None = None

    def _holder(self) -> Holder:
        """Asked after every wait, so that nothing is sent or kept for the wrong person."""
        locker = self._journal.locker
        if not (holder := locker.holder) or not self.token == self._line.token == locker.token:
            raise PlayerChangedError
        return holder

    async def run(self, *, look_around: bool) -> None:
        """Send what is new here. To `look_around` is to fetch what is new elsewhere as well."""
        self._holder()
        # What was earned before this sign-in must be known first, or it would be news again.
        # Later the games come first, so that their news is not left to another device.
        is_first = self._theirs is None
        if is_first:
            self._take(await self._line.get(_PATH, Progress))
        if look_around:
            await self._count_games()
        if look_around and not is_first:
            self._take(await self._line.get(_PATH, Progress))
        # The second round sends what the answers of the first have completed.
        for _round in range(2):
            for parcel in parcels(self._lacking()):
                self._take(await self._line.post(_PATH, parcel, Progress))
        if not self._lacking():
            self._journal.locker.save(self._journal.progress(), unsent=False)

    def _take(self, theirs: Progress) -> None:
        self._holder()
        self._theirs = theirs
        self._journal.take(theirs)

    def _lacking(self) -> list[Progress]:
        return list(differences(self._journal.progress(), self._theirs or Progress()))

    async def _count_games(self) -> None:
        """The server's list has also the games that ended while the player was away."""
        games = await self._new_games()
        for game in reversed(games):
            if occasion := occasion_of_online(game, self._holder().person):
                self._journal.record(occasion)
            self._journal.locker.note_game(game.id)
            # Reading a game takes a slow phone a frame or more.
            await asyncio.sleep(0)
        self._holder()

    async def _new_games(self) -> list[FinishedGame]:
        holder, before = self._holder(), ""
        games: list[FinishedGame] = []
        while len(games) < _MOST_GAMES:
            page = await self._line.get(f"games?user={holder.person}{before}", GamePage)
            for game in page.games:
                if game.id == holder.last_game:
                    return games
                games.append(game)
            if not page.next:
                break
            before = f"&before={page.next}"
        return games


def differences(mine: Progress, theirs: Progress) -> Iterator[Progress]:
    """Each entry that is not the same in `theirs`, as a `Progress` of its own."""
    for name, state in mine.achievements.items():
        if theirs.achievements.get(name) != state:
            yield Progress({name: state})
    for day, quests in mine.days.items():
        for name, marks in quests.items():
            if theirs.days.get(day, {}).get(name) != marks:
                yield Progress(days={day: {name: marks}})
    for monday, bits in mine.weeks.items():
        if theirs.weeks.get(monday) != bits:
            yield Progress(weeks={monday: bits})
    if mine.look != theirs.look:
        yield Progress(look=mine.look)


def parcels(entries: list[Progress]) -> list[Progress]:
    """The entries, packed so that each parcel fits in a request."""
    if not entries:
        return []
    whole, half = merge(*entries), len(entries) // 2
    if not half or len(msgspec.json.encode(whole)) <= MESSAGE_BYTES:
        return [whole]
    return parcels(entries[:half]) + parcels(entries[half:])
