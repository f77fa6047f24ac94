"""One person's notices."""

from typing import Any

from msgspec import convert
from piccolo.custom_types import Combinable

from backend.bus import Stale, home_topic
from backend.database.conf import DB
from backend.node import Node, Write
from backend.notices.tables import NoticeRow
from backend.rooms.clock import DAY
from backend.wire.notices import PERSONAL, Notice, NoticeKind

SHOWN = 100
KEPT_FOR = 60 * DAY

_PERSONAL = sorted(kind.value for kind in PERSONAL)
# What a room's card cannot show by itself.
_MARKED = [*_PERSONAL, NoticeKind.CONDITIONAL_MOVE.value]
_COUNTS = (
    "SELECT count(*) FILTER (WHERE NOT read) AS unread,"
    f" count(*) FILTER (WHERE kind IN ({', '.join('?' * len(_MARKED))})) AS marked"
    " FROM notice WHERE person = ?"
)


async def find(condition: Combinable, latest: int | None = None) -> list[Notice]:
    query = NoticeRow.select(*NoticeRow.all_columns(), NoticeRow.other._.name).where(condition)
    query = query.order_by(NoticeRow.at, ascending=False)
    return [_notice(row) for row in await (query.limit(latest) if latest else query)]


async def notices_of(person: str, latest: int | None = None) -> list[Notice]:
    return await find(NoticeRow.person == person, latest)


async def unread_and_marks(person: str) -> tuple[int, dict[str, tuple[Notice, ...]]]:
    """How many are unread, and by room, those that My games shows. The newest come first."""
    (counts,) = await DB.run(_COUNTS, *_MARKED, person)
    marks: dict[str, tuple[Notice, ...]] = {}
    # Most people have none, and the query for them is slow to build.
    if counts["marked"]:
        for notice in await find((NoticeRow.person == person) & NoticeRow.kind.is_in(_MARKED)):
            # Of a declined challenge, the room has no more to show than the inbox had.
            seen = notice.read and notice.kind is NoticeKind.CHALLENGE_DECLINED
            if notice.room and not seen:
                marks[notice.room] = (*marks.get(notice.room, ()), notice)
    return int(counts["unread"]), marks


async def mark_read(write: Write, person: str, until: float) -> None:
    await NoticeRow.update(read=True).where(NoticeRow.person == person, NoticeRow.at <= until)
    write.tell(home_topic(person), Stale())


async def clear_room(write: Write, person: str, room: str) -> None:
    if await DB.run("DELETE FROM notice WHERE person = ? AND room = ? RETURNING id", person, room):
        write.tell(home_topic(person), Stale())


async def clear_challenges(write: Write, person: str, challenger: str) -> None:
    challenge = NoticeRow.kind == NoticeKind.CHALLENGE.value
    await _delete(write, NoticeRow.person == person, NoticeRow.other == challenger, challenge)


async def clear_personal(write: Write, person: str, other: str) -> None:
    personal = NoticeRow.kind.is_in(_PERSONAL)
    await _delete(write, NoticeRow.person == person, NoticeRow.other == other, personal)


async def clear_daily(write: Write, person: str) -> None:
    daily = NoticeRow.kind == NoticeKind.DAILY_PUZZLE.value
    await _delete(write, NoticeRow.person == person, daily)


async def erase(write: Write, person: str) -> None:
    """Also what others were told of their messages and offers, which are gone."""
    await _delete(write, NoticeRow.person == person)
    gone = NoticeRow.kind.is_in([NoticeKind.CHAT.value, NoticeKind.OFFER.value])
    await _delete(write, NoticeRow.other == person, gone)


async def forget_old(node: Node) -> None:
    await node.write(_delete, NoticeRow.at < node.now() - KEPT_FOR)


async def _delete(write: Write, *conditions: Combinable) -> None:
    rows = await NoticeRow.delete().where(*conditions).returning(NoticeRow.person)
    for person in {row["person"] for row in rows}:
        write.tell(home_topic(person), Stale())


def _notice(row: dict[str, Any]) -> Notice:
    other = row["other"] and {"id": row["other"], "name": row["other.name"]}
    return convert(row | {"other": other}, Notice)
