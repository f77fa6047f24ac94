"""The log of what moderators do. It is also how the person concerned comes to know."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.tables import PersonRow
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.errors import require
from backend.moderation.tables import LogRow
from backend.rooms.chat import checked_text
from backend.wire.errors import ErrorCode
from backend.wire.moderation import NOTE_MAX, Offence
from backend.wire.retention import MODERATION_LOG_KEPT_FOR
from backend.wire.sanctions import LogEntry, LogPage, ModAction, Sanction

PAGE = 30
# The person is not told of these.
_SILENT = {ModAction.DISMISS_REPORT, ModAction.APPOINT, ModAction.REMOVE_MODERATOR}


async def record(
    write: Write,
    action: ModAction,
    moderator: str | None,
    person: str | None,
    note: str,
    *,
    offence: Offence | None = None,
    until: float | None = None,
    detail: str = "",
    name: str = "",
    game: str | None = None,
) -> None:
    """`moderator` is None for a command. Anyone else must still be one, or the write is undone."""
    if moderator:
        require((await people.with_id(moderator)).moderator, ErrorCode.MODERATOR_NEEDED)
    tells = person is not None and action not in _SILENT
    await LogRow.insert(
        LogRow(
            id=new_id(),
            at=write.now,
            action=action.value,
            moderator=moderator,
            person=person,
            offence=offence and offence.value,
            note=checked_text(note, NOTE_MAX),
            until=until,
            detail=detail,
            name=name,
            game=game,
            unseen=tells,
        )
    )
    if person and tells:
        await flag_unseen(write, person)


async def page(person: str | None, before: str | None) -> LogPage:
    """With a `person`, what was done to them and by them."""
    names = (*people.joined(LogRow.moderator), *people.joined(LogRow.person))
    query = LogRow.select(*LogRow.all_columns(), *names)
    if person:
        query = query.where((LogRow.person == person) | (LogRow.moderator == person))
    if before:
        last = await LogRow.select(LogRow.at).where(LogRow.id == before)
        require(last, ErrorCode.NOT_FOUND)
        at = last[0]["at"]
        query = query.where(LogRow.at <= at, (LogRow.at < at) | (LogRow.id < before))
    rows = await query.order_by(LogRow.at, LogRow.id, ascending=False).limit(PAGE + 1)
    entries = tuple(
        LogEntry(
            _sanction(row),
            row["moderator"] and people.person_in(row, "moderator"),
            row["person"] and people.person_in(row, "person"),
            bool(row["lifted"]),
        )
        for row in rows[:PAGE]
    )
    return LogPage(entries, entries[-1].act.id if len(rows) > PAGE else None)


async def standing_acts(person: str, action: ModAction) -> list[Sanction]:
    """Those that have not been lifted, newest first."""
    rows = LogRow.select().where(
        LogRow.person == person, LogRow.action == action.value, LogRow.lifted.eq(False)
    )
    return [_sanction(row) for row in await rows.order_by(LogRow.at, ascending=False)]


async def unseen_by(person: str) -> tuple[Sanction, ...]:
    rows = LogRow.select().where(LogRow.person == person, LogRow.unseen.eq(True))
    return tuple(map(_sanction, await rows.order_by(LogRow.at).limit(PAGE)))


async def mark_seen(write: Write, person: str, ids: Sequence[str]) -> None:
    if ids:
        await LogRow.update(unseen=False).where(LogRow.person == person, LogRow.id.is_in(list(ids)))
        await flag_unseen(write, person)


async def flag_unseen(write: Write, person: str) -> None:
    unseen = await LogRow.exists().where(LogRow.person == person, LogRow.unseen.eq(True))
    await PersonRow.update(unseen_sanction=unseen).where(PersonRow.id == person)
    write.broadcast(person_topic(person), Stale())


async def export(person: str) -> dict[str, tuple[Sanction, ...]]:
    """Without what could give away a reporter, or the people whom a moderator dealt with."""
    about = map(_sanction, await LogRow.select().where(LogRow.person == person).order_by(LogRow.at))
    done = await LogRow.select().where(LogRow.moderator == person).order_by(LogRow.at)
    return {
        "sanctions": tuple(
            replace(act, note="", game=None) if act.action is ModAction.DISMISS_REPORT else act
            for act in about
        ),
        "moderated": tuple(Sanction(act.id, act.at, act.action) for act in map(_sanction, done)),
    }


async def erase(person: str) -> None:
    """That a moderator acted stays on record, but nothing that describes the person does."""
    await LogRow.update(note="", detail="", name="", game=None, unseen=False).where(
        LogRow.person == person
    )


async def forget_old_entries(node: Node) -> None:
    await node.write(_forget_old)


async def _forget_old(write: Write) -> None:
    """Someone who is still banned keeps their record, which has the ban's reason."""
    banned = PersonRow.select(PersonRow.id).where(PersonRow.banned.eq(True))
    forgotten = await (
        LogRow.delete()
        .where(LogRow.at < write.now - MODERATION_LOG_KEPT_FOR)
        .where(LogRow.person.is_null() | LogRow.person.not_in(banned))
        .returning(LogRow.person, LogRow.unseen)
    )
    for person in {row["person"] for row in forgotten if row["unseen"]}:
        await flag_unseen(write, person)


def _sanction(row: Mapping[str, Any]) -> Sanction:
    return convert(row, Sanction)
