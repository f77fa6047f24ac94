"""Warning, muting, renaming and banning a person, and lifting each."""

from backend.accounts import authentication, people
from backend.accounts.hooks import PersonBanned, PersonDeactivated, PersonMuted, PersonRenamed
from backend.accounts.names import tidy_name
from backend.accounts.tables import PersonRow
from backend.cluster.node import Node, Write
from backend.errors import require
from backend.friends.updates import tell_followers
from backend.moderation import log, reports
from backend.moderation.tables import LogRow
from backend.puzzles import listings
from backend.rooms.clock import DAY
from backend.wire.errors import ErrorCode
from backend.wire.moderation import Offence
from backend.wire.sanctions import (
    SECONDS_MAX,
    SECONDS_MIN,
    Grounds,
    IssuedCode,
    ModAction,
    NewBan,
    NewMute,
    NewName,
)

CODE_VALID_FOR = 3 * DAY


async def warn(write: Write, moderator: str, person: str, grounds: Grounds) -> None:
    await _target(person)
    await _record(write, ModAction.WARN, moderator, person, grounds)


async def lift_warning(write: Write, moderator: str, person: str, note: str) -> None:
    """The latest one. If they have not seen it yet, they never will."""
    await people.with_id(person)
    if warnings := await log.standing_acts(person, ModAction.WARN):
        await LogRow.update(lifted=True, unseen=False).where(LogRow.id == warnings[0].id)
        await log.record(write, ModAction.LIFT_WARNING, moderator, person, note)


async def mute(write: Write, moderator: str, person: str, order: NewMute) -> None:
    await _target(person)
    until = _end(write, order.seconds)
    await PersonRow.update(muted_until=until).where(PersonRow.id == person)
    await _record(write, ModAction.MUTE, moderator, person, order, until=until)
    await write.emit(PersonMuted(person))


async def lift_mute(write: Write, moderator: str, person: str, note: str) -> None:
    if people.muted_until(await people.with_id(person), write.now):
        await PersonRow.update(muted_until=None).where(PersonRow.id == person)
        await log.record(write, ModAction.LIFT_MUTE, moderator, person, note)


async def rename(write: Write, moderator: str, person: str, order: NewName) -> None:
    row, name = await _target(person), tidy_name(order.name)
    old = row.name
    require(name != old, ErrorCode.NAME_TAKEN)
    # Until they have seen an earlier rename, the name before it is the one that they know.
    unaware = any(act.action is ModAction.RENAME for act in await log.unseen_by(person))
    former = (row.former_name, row.former_key) if unaware and row.former_key else None
    await _set_name(write, row, name, former or (old, row.name_key))
    await _record(write, ModAction.RENAME, moderator, person, order, old=old, name=name)


async def restore_name(write: Write, moderator: str, person: str, note: str) -> None:
    row = await people.with_id(person)
    if name := row.former_name:
        old = row.name
        await _set_name(write, row, name, (None, None))
        action = ModAction.RESTORE_NAME
        await log.record(write, action, moderator, person, note, detail=old, name=name)


async def _set_name(
    write: Write, row: PersonRow, name: str, former: tuple[str | None, str | None]
) -> None:
    own = PersonRow.id == row.id
    await PersonRow.update(former_name=None, former_key=None).where(own)
    await authentication.give_name(write, row, name)
    await PersonRow.update(former_name=former[0], former_key=former[1]).where(own)
    await write.emit(PersonRenamed(people.as_person(row)))


async def ban(write: Write, moderator: str, person: str, order: NewBan) -> None:
    """Their tokens stay, so that each device is told `banned`. A second ban replaces the first."""
    await _target(person)
    require(order.offence or order.seconds is None, ErrorCode.MALFORMED)
    until = None if order.seconds is None else _end(write, order.seconds)
    await PersonRow.update(banned=True, banned_until=until).where(PersonRow.id == person)
    await _record(write, ModAction.BAN, moderator, person, order, until=until)
    await write.emit(PersonDeactivated(person))
    cheated = order.offence in (None, Offence.CHEATING)
    await write.emit(PersonBanned(person, for_good=until is None, for_cheating=cheated))


async def lift_ban(write: Write, moderator: str, person: str, note: str) -> None:
    if await people.is_banned(person):
        await _end_ban(write, person)
        await LogRow.update(unseen=False).where(
            LogRow.person == person, LogRow.action == ModAction.BAN.value
        )
        await log.record(write, ModAction.LIFT_BAN, moderator, person, note)


async def end_timed_bans(node: Node) -> None:
    if await _served(node.now()):
        await node.write(_end_timed_bans)


async def _end_timed_bans(write: Write) -> None:
    """Someone who was away all the while is still told, or they would not know why they lost."""
    for person in await _served(write.now):
        await _end_ban(write, person)


async def _served(now: float) -> list[str]:
    rows = await PersonRow.select(PersonRow.id).where(PersonRow.banned_until <= now)
    return [row["id"] for row in rows]


async def _end_ban(write: Write, person: str) -> None:
    await PersonRow.update(banned=False, banned_until=None).where(PersonRow.id == person)
    await listings.show_author(person)
    tell_followers(write, person)


async def issue_code(write: Write, moderator: str, person: str, note: str) -> IssuedCode:
    """The owner's own code stays good, in case the moderator has been fooled."""
    require(not people.as_me(await _target(person)).guest, ErrorCode.NOT_ALLOWED)
    require(note.strip(), ErrorCode.BAD_TEXT)
    (code, hashed), until = authentication.new_recovery_code(), write.now + CODE_VALID_FOR
    await PersonRow.update(issued_code_hash=hashed, issued_code_until=until).where(
        PersonRow.id == person
    )
    await log.record(write, ModAction.RECOVERY_CODE, moderator, person, note, until=until)
    return IssuedCode(code, until)


async def erase(_: Write, person: str) -> None:
    await log.erase(person)
    await PersonRow.update(
        banned=False,
        banned_until=None,
        muted_until=None,
        unseen_sanction=False,
        former_name=None,
        former_key=None,
        issued_code_hash=None,
        issued_code_until=None,
    ).where(PersonRow.id == person)


async def _target(person: str) -> PersonRow:
    row = await people.with_id(person)
    require(not row.moderator, ErrorCode.NOT_ALLOWED)
    return row


def _end(write: Write, seconds: int) -> float:
    require(SECONDS_MIN <= seconds <= SECONDS_MAX, ErrorCode.BAD_LENGTH)
    return write.now + seconds


async def _record(
    write: Write,
    action: ModAction,
    moderator: str,
    person: str,
    grounds: Grounds | NewBan,
    *,
    until: float | None = None,
    old: str = "",
    name: str = "",
) -> None:
    await log.record(
        write,
        action,
        moderator,
        person,
        grounds.note,
        offence=grounds.offence,
        until=until,
        detail=old,
        name=name,
        game=await reports.settle(grounds.report, person) if grounds.report else None,
    )
