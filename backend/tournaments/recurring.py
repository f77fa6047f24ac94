"""The arenas that a site's operator schedules with `CARO_ARENAS`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct

from backend.cluster.feature import Jobs
from backend.cluster.node import Node, Write
from backend.codes import digest
from backend.errors import RefusedError
from backend.settings import SetupError
from backend.tournaments import store, terms
from backend.tournaments.record import TournamentRecord
from backend.wire.clocks import TimeControl
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import MINUTES_MAX, TOURNAMENT_NAME_MAX, Kind, NewTournament
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE, SIZES

_CHECKS_EVERY = 5
_Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_DAYS = get_args(_Day)
_FAULTS = {
    ErrorCode.BAD_TITLE: f"the name must be plain text of 1 to {TOURNAMENT_NAME_MAX} characters",
    ErrorCode.BAD_TOURNAMENT: f"minutes must be from 1 to {MINUTES_MAX}",
    ErrorCode.BAD_SIZE: f"the size must be one of {', '.join(map(str, SIZES))}",
    ErrorCode.BAD_CLOCK: 'the clock must be a live one, like {"seconds": 180, "increment": 2}',
}


class RecurringArena(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    at: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]\Z")]
    zone: str
    days: Annotated[tuple[_Day, ...], Meta(min_length=1)] = _DAYS
    minutes: int = 60
    size: int = DEFAULT_SIZE
    clock: TimeControl = TimeControl(seconds=180, increment=2)
    opening: Opening = Opening.FREE
    rated: bool = False

    def next_start(self, now: float) -> float:
        zone = ZoneInfo(self.zone)
        today = datetime.fromtimestamp(now, zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(len(_DAYS) + 1))
        starts = (
            datetime.combine(day, time.fromisoformat(self.at), zone).timestamp()
            for day in days
            if _DAYS[day.weekday()] in self.days
        )
        return next(start for start in starts if start > now)

    def next_one(self, now: float) -> TournamentRecord:
        """Its id follows from its name and time, so that every node makes the same one."""
        wish = NewTournament(
            name=self.name,
            kind=Kind.ARENA,
            minutes=self.minutes,
            size=self.size,
            clock=self.clock,
            opening=self.opening,
            rated=self.rated,
            listed=True,
            starts_at=self.next_start(now),
        )
        key = digest(f"{wish.starts_at} {self.name}")[:16]
        return TournamentRecord(key, terms.checked(wish, now), None, now)


def read_schedule(text: str, now: float) -> list[RecurringArena]:
    try:
        arenas = msgspec.json.decode(text or "[]", type=list[RecurringArena])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SetupError(f"CARO_ARENAS is not a JSON list of arenas: {error}") from None
    for arena in arenas:
        if arena.zone not in available_timezones():
            raise SetupError(f"CARO_ARENAS: {arena.zone!r} is not a time zone like Asia/Vientiane")
        try:
            arena.next_one(now)
        except RefusedError as refusal:
            raise SetupError(f"CARO_ARENAS: in {arena.name!r}, {_FAULTS[refusal.code]}") from None
    return arenas


@asynccontextmanager
async def scheduling(node: Node, _site: Path) -> AsyncIterator[Jobs]:
    arenas, made = read_schedule(node.settings.arenas, node.now()), set()

    async def add(_: Write, record: TournamentRecord) -> None:
        await store.insert(record)

    async def schedule_arenas(node: Node) -> None:
        for record in (arena.next_one(node.now()) for arena in arenas):
            if record.id not in made:
                await node.write(add, record)
                made.add(record.id)

    await schedule_arenas(node)
    yield {schedule_arenas: _CHECKS_EVERY} if arenas else {}
