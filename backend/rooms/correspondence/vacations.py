"""Beginning and ending a vacation. One that uses up the allowance ends by itself."""

from backend.cluster.node import Write
from backend.errors import require
from backend.rooms import refunds, store
from backend.rooms.clock import DAY
from backend.rooms.correspondence import pauses
from backend.rooms.correspondence.tables import VacationRow
from backend.rooms.correspondence.vacation_days import vacation_of
from backend.rooms.hooks import RoomChanging
from backend.wire.clocks import Pace
from backend.wire.correspondence import Vacation
from backend.wire.errors import ErrorCode


async def begin(write: Write, person: str) -> Vacation:
    vacation = await vacation_of(person, write.now)
    if vacation.until:
        return vacation
    require(vacation.days_left, ErrorCode.NO_VACATION_LEFT)
    until = write.now + vacation.days_left * DAY
    await VacationRow.insert(VacationRow(person=person, since=write.now, until=until))
    return await _tell_games(write, person)


async def end(write: Write, person: str) -> Vacation:
    await VacationRow.update(until=write.now).where(
        VacationRow.person == person, VacationRow.until > write.now
    )
    return await _tell_games(write, person)


async def pause_clocks(write: Write, hook: RoomChanging) -> None:
    """A new game learns of its players' vacations, and any game of one that is over."""
    record = hook.record
    if record.room.settings.pace is not Pace.CORRESPONDENCE:
        return
    if record.room.game != (hook.old.room.game if hook.old else None):
        for person in record.people:
            record = pauses.away(record, person, (await vacation_of(person, write.now)).until)
    hook.record = pauses.settled(record, write.now)


async def _tell_games(write: Write, person: str) -> Vacation:
    vacation = await vacation_of(person, write.now)
    for found in await store.find(store.rooms_of(person, store.PLAYING)):
        if found.room.settings.pace is Pace.CORRESPONDENCE:
            record = await refunds.load(write, found.room.id)
            await store.commit(write, record, pauses.away(record, person, vacation.until))
    return vacation
