"""The vacations that a person has taken, and the days that they have left."""

import math

from backend.cluster.node import Write
from backend.rooms.clock import DAY
from backend.rooms.correspondence.tables import VacationRow
from backend.wire.correspondence import VACATION_DAYS, Vacation
from backend.wire.export import Absence

YEAR = 365 * DAY


async def vacation_of(person: str, now: float) -> Vacation:
    """Each day that has begun counts, until a year after its vacation began."""
    recent = [absence for absence in await taken_by(person) if absence.since > now - YEAR]
    # Rounded first, or an error in the last bit would cost a day.
    spans = (round(min(absence.until, now) - absence.since) for absence in recent)
    used = sum(max(1, math.ceil(span / DAY)) for span in spans)
    until = next((absence.until for absence in recent if absence.until > now), None)
    return Vacation(max(0, VACATION_DAYS - used), until)


async def taken_by(person: str) -> tuple[Absence, ...]:
    rows = VacationRow.select(VacationRow.since, VacationRow.until)
    rows = rows.where(VacationRow.person == person).order_by(VacationRow.since)
    return tuple(Absence(**row) for row in await rows)


async def erase(_: Write, person: str) -> None:
    await VacationRow.delete().where(VacationRow.person == person)
