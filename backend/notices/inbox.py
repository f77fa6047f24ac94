"""One person's notices."""

from typing import Any

from msgspec import Struct, convert
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.accounts.topics import home_topic
from backend.cluster import backlog
from backend.cluster.bus import Stale
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.notices.tables import NoticeRow
from backend.relations.hooks import RelationChanged, StrangersChanged
from backend.relations.strangers import circles_of
from backend.rooms.hooks import RoomViewed
from backend.wire.moderation import Distance
from backend.wire.notices import PERSONAL, Notice, NoticeKind
from backend.wire.retention import NOTICES_KEPT_FOR

SHOWN = 100
ERASE = backlog.deletion("notice", "person", key="id")

_PERSONAL = sorted(kind.value for kind in PERSONAL)
# What a room's card cannot show by itself.
_MARKED = [*_PERSONAL, NoticeKind.CONDITIONAL_MOVE.value]
_COUNTS = (
    "SELECT count(*) FILTER (WHERE NOT read) AS unread,"
    f" count(*) FILTER (WHERE kind IN ({', '.join('?' * len(_MARKED))})) AS marked"
    " FROM notice WHERE person = ?"
)


class RoomNoticesChanged(Struct, frozen=True, tag="room_notices_changed"):
    """For a person's home, which need read only that room again, and the count of notices."""

    room: str


async def find(condition: Combinable, latest: int | None = None) -> list[Notice]:
    query = NoticeRow.select(*NoticeRow.all_columns(), *people.joined(NoticeRow.other)).where(
        condition
    )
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
    write.broadcast(home_topic(person), Stale())


async def clear_room(write: Write, hook: RoomViewed) -> None:
    person, room = hook.person, hook.room
    if await DB.run("DELETE FROM notice WHERE person = ? AND room = ? RETURNING id", person, room):
        write.broadcast(home_topic(person), RoomNoticesChanged(room))


async def clear_ignored(write: Write, hook: RelationChanged) -> None:
    """A mute clears what the other has said or offered, and a block their challenges too."""
    if hook.distance:
        challenges = [NoticeKind.CHALLENGE.value] if hook.distance is Distance.BLOCK else []
        kinds = NoticeRow.kind.is_in([*_PERSONAL, *challenges])
        await delete(write, NoticeRow.person == hook.person, NoticeRow.other == hook.other, kinds)


async def clear_daily(write: Write, person: str) -> None:
    daily = NoticeRow.kind == NoticeKind.DAILY_PUZZLE.value
    await delete(write, NoticeRow.person == person, daily)


async def erase(write: Write, person: str) -> None:
    """Also what others were told of their messages, offers and seeks, which are gone."""
    await backlog.add(write, ERASE, person)
    kinds = NoticeKind.CHAT, NoticeKind.OFFER, NoticeKind.FRIEND_SEEKING
    gone = NoticeRow.kind.is_in([kind.value for kind in kinds])
    await delete(write, NoticeRow.other == person, gone)


async def clear_strangers(write: Write, hook: StrangersChanged) -> None:
    if heard := (await circles_of([hook.person])).heard_by.get(hook.person):
        of_chat = NoticeRow.person == hook.person, NoticeRow.kind == NoticeKind.CHAT.value
        await delete(write, *of_chat, NoticeRow.other.not_in(list(heard)))


async def forget_old(node: Node) -> None:
    await node.write(delete, NoticeRow.at < node.now() - NOTICES_KEPT_FOR)


async def delete(write: Write, *conditions: Combinable) -> None:
    rows = await NoticeRow.delete().where(*conditions).returning(NoticeRow.person)
    for person in {row["person"] for row in rows}:
        write.broadcast(home_topic(person), Stale())


def _notice(row: dict[str, Any]) -> Notice:
    other = row["other"] and people.person_in(row, "other")
    return convert(row | {"other": other}, Notice)
