"""Each person's current ratings."""

import dataclasses

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.hooks import GuestRegistered
from backend.cluster.node import ConflictError, Write
from backend.database.current import DB
from backend.games import track_records
from backend.games.standing import Standing
from backend.games.tables import RatingRow
from backend.rooms import store
from backend.rooms.hooks import GameStarted, RoomOpened
from backend.wire.clocks import Pace
from backend.wire.elo import FULL_GAME, OPPONENTS_NEEDED, PROVISIONAL_GAMES, score
from backend.wire.profiles import Leader
from backend.wire.rooms import Room, Seat
from engine.rules import Outcome

LEADERS = 100
_STANDING = (
    "SELECT points, games, established, day, day_start FROM rating WHERE person = ? AND pace = ?"
)
_STORE = (
    "INSERT INTO rating (points, games, established, day, day_start, person, pace)"
    " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (person, pace) DO UPDATE SET"
    " points = excluded.points, games = excluded.games, established = excluded.established,"
    " day = excluded.day, day_start = excluded.day_start"
    " WHERE rating.games = excluded.games - 1 RETURNING 1"
)


async def rating_of(person: str, pace: Pace) -> Standing:
    rows = await DB.run(_STANDING, person, pace.value)
    return Standing(**rows[0]) if rows else Standing()


async def show_on_seats(_: Write, hook: RoomOpened | GameStarted) -> None:
    hook.record = hook.record.changed(seats=await _rated_seats(hook.record.room))


async def show_first_rating(write: Write, hook: GuestRegistered) -> None:
    for record in await store.find(store.rooms_of(hook.person)):
        rated = zip(record.room.seats, await _rated_seats(record.room), strict=True)
        seats = tuple(new if old.user.id == hook.person else old for old, new in rated)
        await store.commit(write, record, record.changed(seats=seats))


async def _rated_seats(room: Room) -> tuple[Seat, ...]:
    """The seats, with the current rating of each player who has an account."""
    seats = []
    for seat in room.seats:
        person = seat.user.id
        if await DB.run("SELECT 1 FROM person WHERE id = ? AND password_hash IS NOT NULL", person):
            rating = await rating_of(person, room.settings.pace)
            seat = replace(seat, rating=rating.points, provisional=rating.provisional)
        seats.append(seat)
    return tuple(seats)


async def rate(room: Room, result: Outcome, now: float) -> tuple[Seat, ...]:
    """From the ratings as they are now: another game may have ended since this one began."""
    pace, players = room.settings.pace, [seat.user.id for seat in room.seats]
    before = {one: await rating_of(one, pace) for one in players}
    known = {
        one: before[one].established or await track_records.has_record(one, now) for one in players
    }
    seats = []
    for seat, other in zip(room.seats, reversed(players), strict=True):
        person, old = seat.user.id, before[seat.user.id]
        new = old.after_game(score(result, seat.side), before[other], now, has_record=known[other])
        if new.provisional and len(room.moves) >= FULL_GAME:
            await track_records.meet(person, pace, other, now, counts=known[other])
        if new.provisional and new.games >= PROVISIONAL_GAMES:
            enough = await track_records.counted(person, pace) >= OPPONENTS_NEEDED
            new = dataclasses.replace(new, established=enough)
        await _store(person, pace, new)
        seats.append(replace(seat, rating=old.points, rating_change=new.points - old.points))
    return tuple(seats)


async def leaders(pace: Pace) -> list[Leader]:
    """Established players come first."""
    ranked_by = RatingRow.established, RatingRow.points, RatingRow.games
    rows = await (
        RatingRow.select(RatingRow.person, *people.joined(RatingRow.person), *ranked_by)
        .where(RatingRow.pace == pace.value, RatingRow.person._.banned.eq(False))
        .order_by(*ranked_by, ascending=False)
        .limit(LEADERS)
    )
    return [
        Leader(people.person_in(row, "person"), row["points"], row["games"], not row["established"])
        for row in rows
    ]


async def erase(_: Write, person: str) -> None:
    await RatingRow.delete().where(RatingRow.person == person)
    await track_records.forget(person)


async def _store(person: str, pace: Pace, new: Standing) -> None:
    values = new.points, new.games, bool(new.established), new.day, new.day_start
    if not await DB.run(_STORE, *values, person, pace.value):
        raise ConflictError
