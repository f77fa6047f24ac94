"""Keeps what a person's devices say. None of it is verified, so nobody else is ever shown it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Generic, TypeVar

import msgspec

from backend.accounts import people
from backend.cluster.node import ConflictError, Write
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
        await people.with_id(person)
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
        row = await self.table.select().where(self.table.person == person).first()
        if not row:
            return 0, self.kind()
        return row["seq"], msgspec.json.decode(row["body"], type=self.kind)

    async def _swap(self, person: str, seq: int, body: str) -> bool:
        table = self.table
        if not seq:
            first = table(person=person, seq=1, body=body)
            return bool(await table.insert(first).on_conflict(action="DO NOTHING"))
        return bool(
            await table.update(seq=seq + 1, body=body)
            .where(table.person == person, table.seq == seq)
            .returning(table.person)
        )


QUESTS = SyncedValue(
    ProgressRow, quests.Progress, quests.merge, quests.MOST_BYTES, quests.Progress.as_of
)
PRACTICE = SyncedValue(PracticeRow, practice.Practice, practice.merge, practice.MOST_BYTES)
