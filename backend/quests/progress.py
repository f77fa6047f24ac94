"""Keeps what a person's devices say. None of it is verified, so nobody else is ever shown it."""

from datetime import UTC, datetime

import msgspec

from backend.accounts import people
from backend.node import ConflictError, Write
from backend.quests.tables import ProgressRow
from backend.refusals import require
from backend.wire.errors import ErrorCode
from backend.wire.quests import MOST_BYTES, Progress, merge


async def progress_of(person: str) -> Progress:
    return _read(await _row_of(person))


async def add(write: Write, person: str, news: Progress) -> Progress:
    # The account may have been deleted while this waited its turn.
    await people.with_id(person)
    row = await _row_of(person)
    kept = _read(row)
    merged = merge(kept, news.as_of(datetime.fromtimestamp(write.now, UTC).date()))
    if merged != kept:
        body = msgspec.json.encode(merged).decode()
        require(len(body) <= MOST_BYTES, ErrorCode.TOO_LARGE)
        if not await _swap(person, row, body):
            raise ConflictError
    return merged


async def erase(person: str) -> None:
    await ProgressRow.delete().where(ProgressRow.person == person)


async def _row_of(person: str) -> ProgressRow | None:
    return await ProgressRow.objects().where(ProgressRow.person == person).first()


def _read(row: ProgressRow | None) -> Progress:
    return msgspec.json.decode(row.body, type=Progress) if row else Progress()


async def _swap(person: str, old: ProgressRow | None, body: str) -> bool:
    if old is None:
        first = ProgressRow(person=person, seq=1, body=body)
        return bool(await ProgressRow.insert(first).on_conflict(action="DO NOTHING"))
    return bool(
        await ProgressRow.update(seq=old.seq + 1, body=body)
        .where(ProgressRow.person == person, ProgressRow.seq == old.seq)
        .returning(ProgressRow.person)
    )
