"""Whom a player has met in rated games, which decides when their rating is established.

Accounts and games cost a script nothing, so what these rules ask for is days.
"""

from backend.database.current import DB
from backend.rooms.clock import DAY
from backend.wire.clocks import Pace
from backend.wire.elo import OPPONENTS_A_DAY, RECORD_DAYS, RECORD_OPPONENTS

_IS_ESTABLISHED = "SELECT 1 FROM rating WHERE person = ? AND established"
_MET = "SELECT count(DISTINCT other) AS people, min(met_at) AS since FROM opponent WHERE person = ?"
_COUNTED = (
    "SELECT count(*) AS counted FROM opponent WHERE person = ? AND pace = ? AND counted_at >= ?"
)
_MEET = (
    "INSERT INTO opponent (person, pace, other, met_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
)
_COUNT = (
    "UPDATE opponent SET counted_at = ?"
    " WHERE person = ? AND pace = ? AND other = ? AND counted_at IS NULL"
)


async def has_record(person: str, now: float) -> bool:
    """It needs no opponent who has one, so the first players of a new site can get theirs."""
    if await DB.run(_IS_ESTABLISHED, person):
        return True
    (met,) = await DB.run(_MET, person)
    return bool(met["people"] >= RECORD_OPPONENTS and met["since"] <= now - RECORD_DAYS * DAY)


async def meet(person: str, pace: Pace, other: str, now: float, *, counts: bool) -> None:
    """One who does not count today can count after a later game."""
    await DB.run(_MEET, person, pace.value, other, now)
    if counts and await counted(person, pace, since=now // DAY * DAY) < OPPONENTS_A_DAY:
        await DB.run(_COUNT, now, person, pace.value, other)


async def counted(person: str, pace: Pace, since: float = 0) -> int:
    (row,) = await DB.run(_COUNTED, person, pace.value, since)
    return int(row["counted"])


async def discount(cheat: str) -> None:
    """Games against them no longer count towards anyone's rating being established."""
    await DB.run("UPDATE opponent SET counted_at = NULL WHERE other = ?", cheat)


async def forget(person: str) -> None:
    await DB.run("DELETE FROM opponent WHERE person = ?", person)
