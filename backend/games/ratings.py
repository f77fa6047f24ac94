"""Each person's current ratings."""

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.hooks import GuestRegistered
from backend.cluster.node import ConflictError, Write
from backend.database.current import DB
from backend.games.tables import RatingRow
from backend.rooms import store
from backend.rooms.hooks import GameStarted, RoomOpened
from backend.wire.clocks import Pace
from backend.wire.elo import Rating, score
from backend.wire.profiles import Leader
from backend.wire.rooms import Room, Seat
from engine.rules import Outcome

LEADERS = 100


async def rating_of(person: str, pace: Pace) -> Rating:
    row = await (
        RatingRow.select(RatingRow.points, RatingRow.games)
        .where(RatingRow.person == person, RatingRow.pace == pace.value)
        .first()
    )
    return Rating(**row) if row else Rating()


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


async def rate(room: Room, result: Outcome) -> tuple[Seat, ...]:
    """From the ratings as they are now: another game may have ended since this one began."""
    pace = room.settings.pace
    before = [await rating_of(seat.user.id, pace) for seat in room.seats]
    seats = []
    for seat, old, opponent in zip(room.seats, before, reversed(before), strict=True):
        new = old.after(score(result, seat.side), opponent)
        await _swap(seat.user.id, pace, old, new)
        seats.append(replace(seat, rating=old.points, rating_change=new.points - old.points))
    return tuple(seats)


async def leaders(pace: Pace) -> list[Leader]:
    rows = await (
        RatingRow.select(
            RatingRow.person, *people.joined(RatingRow.person), RatingRow.points, RatingRow.games
        )
        .where(RatingRow.pace == pace.value, RatingRow.person._.banned.eq(False))
        .order_by(RatingRow.points, RatingRow.games, ascending=False)
        .limit(LEADERS)
    )
    return [
        Leader(
            people.person_in(row, "person"),
            row["points"],
            row["games"],
            Rating(row["points"], row["games"]).provisional,
        )
        for row in rows
    ]


async def erase(_: Write, person: str) -> None:
    await RatingRow.delete().where(RatingRow.person == person)


async def _swap(person: str, pace: Pace, old: Rating, new: Rating) -> None:
    if old.games:
        swapped = await (
            RatingRow.update(points=new.points, games=new.games)
            .where(RatingRow.person == person, RatingRow.pace == pace.value)
            .where(RatingRow.games == old.games)
            .returning(RatingRow.games)
        )
    else:
        row = RatingRow(person=person, pace=pace.value, points=new.points, games=new.games)
        swapped = await RatingRow.insert(row).on_conflict(action="DO NOTHING")
    if not swapped:
        raise ConflictError
