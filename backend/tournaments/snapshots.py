"""A node's copies of the tournaments that are being looked at, shared by all who look.

Each read checks the stored `seq`, and fetches only the entries that have changed since.
"""

import asyncio
import math
import time

from msgspec.structs import asdict

from backend.cluster.node import Node
from backend.errors import require
from backend.tournaments import store
from backend.tournaments.record import Game, TournamentRecord
from backend.tournaments.standings import Standings
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import (
    GAMES_PAGE,
    STANDINGS_PAGE,
    Attendance,
    Pairing,
    Stage,
    Standing,
    Tournament,
    Watch,
)

PODIUM = 3
# With those who share a place.
PODIUM_MAX = 6
_KEPT_FOR = 60
_GAME_PAGES_KEPT = 100


class Snapshot:
    def __init__(self, record: TournamentRecord, organiser: Person | None) -> None:
        self.record, self.organiser = record, organiser
        self.standings = Standings(record.terms.kind)
        self.people: dict[str, Person] = {}
        self.used_at = time.monotonic()
        self._read_to = -1
        self._byes: dict[int, str] = {}
        self._pages: dict[int, tuple[Standing, ...]] = {}
        self._games: dict[tuple[int | None, int], tuple[tuple[Pairing, ...], int, int]] = {}
        self._turn = asyncio.Lock()

    async def catch_up(self, record: TournamentRecord, organiser: Person | None) -> None:
        self.used_at = time.monotonic()
        async with self._turn:
            if record.seq > self._read_to:
                await self._read_entries()
                self.record, self.organiser, self._read_to = record, organiser, record.seq
                self._games = {}

    async def view(self, user: str | None, wish: Watch, now: float) -> Tournament:
        # So that a round far out of range is not asked of the database.
        round_ = wish.round and max(0, min(wish.round, self.record.round + 1))
        games, games_page, games_count = await self._page_of_games(round_, wish.games_page)
        record, page = self.record, _within(wish.page, len(self.standings), STANDINGS_PAGE)
        bye = self._byes.get(record.round if round_ is None else round_)
        return Tournament(
            **asdict(record.summary(self.organiser)),
            seq=record.seq,
            now=now,
            standings=self._page(page),
            games=games,
            page=page,
            games_page=games_page,
            games_count=games_count,
            podium=self.podium,
            bye=self.people[bye] if bye else None,
            ongoing=record.ongoing,
            active=len(self.standings.active),
            next_round_at=record.next_round_at,
            me=self._own_row(user) if user else None,
            again=record.again,
        )

    @property
    def podium(self) -> tuple[Standing, ...]:
        if self.record.status is not Stage.FINISHED:
            return ()
        rows = self._page(1)
        level = [row for row in rows[PODIUM:PODIUM_MAX] if row.rank <= PODIUM and row.score]
        return tuple(row for row in (*rows[:PODIUM], *level) if row.sheet)

    def row(self, person: str) -> Standing:
        return self.standings.row(self.people[person])

    async def pairings(self, games: list[Game]) -> tuple[Pairing, ...]:
        """Games that were read after the entries may have players who are newer still."""
        if any(game.x not in self.people or game.o not in self.people for game in games):
            async with self._turn:
                await self._read_entries()
        return tuple(map(self._pairing, games))

    async def _read_entries(self) -> None:
        changed = await store.entries_since(self.record.id, self._read_to)
        self.people |= {person.id: person for _, person in changed}
        self._byes |= {number: entry.person for entry, _ in changed for number in entry.byes}
        self.standings.update(entry for entry, _ in changed)
        self._pages = {}

    def _page(self, page: int) -> tuple[Standing, ...]:
        if page not in self._pages:
            people = self.standings.between((page - 1) * STANDINGS_PAGE, page * STANDINGS_PAGE)
            self._pages[page] = tuple(map(self.row, people))
        return self._pages[page]

    def _own_row(self, user: str) -> Standing | None:
        entry = self.standings.entries.get(user)
        if entry and (entry.is_shown or entry.attendance is Attendance.REMOVED):
            return self.row(user)
        return None

    async def _page_of_games(
        self, round_: int | None, page: int
    ) -> tuple[tuple[Pairing, ...], int, int]:
        """Its games, its number, and how many games all pages have."""
        if found := self._games.get((round_, page)):
            return found
        kept, record = self._games, self.record
        count = record.games if round_ is None else await store.count_games(record.id, round_)
        number = _within(page, count, GAMES_PAGE)
        games = await store.games(record.id, round_, GAMES_PAGE, (number - 1) * GAMES_PAGE)
        found = await self.pairings(games), number, count
        if len(kept) < _GAME_PAGES_KEPT:
            kept[round_, page] = found
        return found

    def _pairing(self, game: Game) -> Pairing:
        x, o = self.people[game.x], self.people[game.o]
        return Pairing(
            game.room, game.round, x, o, game.result, game.playing, game.forfeit, game.corrected
        )


class Snapshots:
    def __init__(self, _node: Node) -> None:
        self._kept: dict[str, Snapshot] = {}

    async def latest(self, tournament: str) -> Snapshot:
        found = await store.find("WHERE tournament.id = ?", tournament)
        require(found, ErrorCode.NO_SUCH_TOURNAMENT)
        if tournament not in self._kept:
            self._kept[tournament] = Snapshot(*found[0])
        snapshot = self._kept[tournament]
        await snapshot.catch_up(*found[0])
        return snapshot

    def forget_idle(self) -> None:
        since = time.monotonic() - _KEPT_FOR
        self._kept = {key: one for key, one in self._kept.items() if one.used_at > since}


async def forget_idle(node: Node) -> None:
    node.local(Snapshots).forget_idle()


def _within(page: int, rows: int, size: int) -> int:
    return max(1, min(page, math.ceil(rows / size)))
