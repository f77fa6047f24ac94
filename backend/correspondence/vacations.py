"""Beginning and ending a vacation. One that uses up the allowance ends by itself."""

from backend.correspondence import pauses
from backend.correspondence.allowance import vacation_of
from backend.correspondence.tables import VacationRow
from backend.node import Write
from backend.refusals import require
from backend.rooms import refunds, store
from backend.rooms.clock import DAY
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


async def _tell_games(write: Write, person: str) -> Vacation:
    vacation = await vacation_of(person, write.now)
    for found in await store.find(store.rooms_of(person, store.PLAYING)):
        if found.room.settings.pace is Pace.CORRESPONDENCE:
            record = await refunds.load(write, found.room.id)
            await store.commit(write, record, pauses.away(record, person, vacation.until))
    return vacation
