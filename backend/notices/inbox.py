"""One person's notices."""

from typing import Any

from msgspec import convert
from piccolo.custom_types import Combinable

from backend.bus import Stale, home_topic
from backend.database.conf import DB
from backend.node import Node, Write
from backend.notices.tables import NoticeRow
from backend.rooms.clock import DAY
from backend.wire.notices import Notice, NoticeKind

SHOWN = 100
KEPT_FOR = 60 * DAY


async def find(condition: Combinable, latest: int | None = None) -> list[Notice]:
    query = NoticeRow.select(*NoticeRow.all_columns(), NoticeRow.other._.name).where(condition)
    query = query.order_by(NoticeRow.at, ascending=False)
    return [_notice(row) for row in await (query.limit(latest) if latest else query)]


async def notices_of(person: str, latest: int | None = None) -> list[Notice]:
    return await find(NoticeRow.person == person, latest)


async def unread(person: str) -> int:
    (row,) = await DB.run("SELECT count(*) AS n FROM notice WHERE person = ? AND NOT read", person)
    return int(row["n"])


async def mark_read(write: Write, person: str, until: float) -> None:
    await NoticeRow.update(read=True).where(NoticeRow.person == person, NoticeRow.at <= until)
    write.tell(home_topic(person), Stale())


async def clear_room(write: Write, person: str, room: str) -> None:
    if await DB.run("DELETE FROM notice WHERE person = ? AND room = ? RETURNING id", person, room):
        write.tell(home_topic(person), Stale())


async def clear_challenges(write: Write, person: str, challenger: str) -> None:
    challenge = NoticeRow.kind == NoticeKind.CHALLENGE.value
    await _delete(write, NoticeRow.person == person, NoticeRow.other == challenger, challenge)


async def clear_daily(write: Write, person: str) -> None:
    daily = NoticeRow.kind == NoticeKind.DAILY_PUZZLE.value
    await _delete(write, NoticeRow.person == person, daily)


async def erase(write: Write, person: str) -> None:
    await _delete(write, NoticeRow.person == person)


async def forget_old(node: Node) -> None:
    await node.write(_delete, NoticeRow.at < node.now() - KEPT_FOR)


async def _delete(write: Write, *conditions: Combinable) -> None:
    rows = await NoticeRow.delete().where(*conditions).returning(NoticeRow.person)
    for person in {row["person"] for row in rows}:
        write.tell(home_topic(person), Stale())


def _notice(row: dict[str, Any]) -> Notice:
    other = row["other"] and {"id": row["other"], "name": row["other.name"]}
    return convert(row | {"other": other}, Notice)
