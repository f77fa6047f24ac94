"""Players coming and going. Each function is part of a transaction."""

from msgspec.structs import replace

from backend.accounts import people
from backend.cluster.node import Write
from backend.errors import require
from backend.rooms import play, refunds
from backend.rooms import store as rooms
from backend.tournaments import store
from backend.tournaments.record import Entry
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import ARENA_PLAYERS_MAX, SWISS_PLAYERS_MAX, Attendance, Stage


async def join(write: Write, tournament: str, person: str) -> None:
    record, old = await store.load(tournament), await store.find_entry(tournament, person)
    row = await people.with_id(person)
    require(not row.banned, ErrorCode.BANNED)
    require(not old or old.attendance is not Attendance.REMOVED, ErrorCode.REMOVED_FROM_TOURNAMENT)
    require(record.status is not Stage.FINISHED, ErrorCode.TOURNAMENT_OVER)
    require(not (record.terms.rated and people.as_me(row).guest), ErrorCode.ACCOUNT_NEEDED)
    if old and old.is_active:
        return
    most = ARENA_PLAYERS_MAX if record.is_arena else SWISS_PLAYERS_MAX
    require((old and old.is_shown) or record.players < most, ErrorCode.TOURNAMENT_FULL)
    entry = old or Entry(person, joined_at=write.now, ready_at=write.now)
    new = replace(entry, attendance=Attendance.ACTIVE, ready_at=max(entry.ready_at, write.now))
    await store.commit(record, (old, new))


async def pause(_: Write, tournament: str, person: str) -> None:
    """A game in play goes on."""
    record, old = await store.load(tournament), await store.entry(tournament, person)
    require(record.status is not Stage.FINISHED, ErrorCode.TOURNAMENT_OVER)
    require(not old.has_left, ErrorCode.NOT_A_PLAYER)
    if old.is_active:
        await store.commit(record, (old, replace(old, attendance=Attendance.PAUSED)))


async def withdraw(write: Write, tournament: str, person: str) -> None:
    record, old = await store.load(tournament), await store.entry(tournament, person)
    require(record.status is not Stage.FINISHED, ErrorCode.TOURNAMENT_OVER)
    if old.has_left:
        return
    await store.commit(record, (old, replace(old, attendance=Attendance.WITHDRAWN)))
    if old.room:
        room = await refunds.load(write, old.room)
        await rooms.commit(write, room, play.give_up(room, person, write.now))
