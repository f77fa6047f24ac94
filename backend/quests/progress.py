"""Keeps what a person's devices say. None of it is verified, so nobody else is ever shown it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Generic, TypeVar

import msgspec

from backend.accounts import people
from backend.cluster.node import ConflictError, Write
from backend.database.current import DB
from backend.errors import require
from backend.quests.tables import PracticeRow, ProgressRow
from backend.wire import practice, quests
from backend.wire.errors import ErrorCode

T = TypeVar("T")


@dataclass(frozen=True)
class SyncedValue(Generic[T]):
    """One value for each person, which changes only by merging."""

    table: type[ProgressRow]
    kind: type[T]
    merge: Callable[[T, T], T]
    most_bytes: int
    as_of: Callable[[T, date], T] = lambda news, _today: news

    async def of(self, person: str) -> T:
        return (await self._read(person))[1]

    async def add(self, write: Write, person: str, news: T) -> T:
        # The account may have been deleted while this waited its turn.
        await people.me_with_id(person)
        seq, kept = await self._read(person)
        merged = self.merge(kept, self.as_of(news, datetime.fromtimestamp(write.now, UTC).date()))
        if merged != kept:
            body = msgspec.json.encode(merged).decode()
            require(len(body) <= self.most_bytes, ErrorCode.TOO_LARGE)
            if not await self._swap(person, seq, body):
                raise ConflictError
        return merged

    async def erase(self, person: str) -> None:
        await self.table.delete().where(self.table.person == person)

    async def _read(self, person: str) -> tuple[int, T]:
        rows = await DB.run(f"SELECT seq, body FROM {self._name} WHERE person = ?", person)
        if not rows:
            return 0, self.kind()
        return rows[0]["seq"], msgspec.json.decode(rows[0]["body"], type=self.kind)

    async def _swap(self, person: str, seq: int, body: str) -> bool:
        swap = (
            f"INSERT INTO {self._name} (person, seq, body) VALUES (?, ?, ?) ON CONFLICT (person)"
            " DO UPDATE SET seq = excluded.seq, body = excluded.body"
            f" WHERE {self._name}.seq = excluded.seq - 1 RETURNING 1"
        )
        return bool(await DB.run(swap, person, seq + 1, body))

    @property
    def _name(self) -> str:
        return self.table._meta.tablename


QUESTS = SyncedValue(
    ProgressRow, quests.Progress, quests.merge, quests.MOST_BYTES, quests.Progress.as_of
)
PRACTICE = SyncedValue(PracticeRow, practice.Practice, practice.merge, practice.MOST_BYTES)
