"""A person's public page."""

from backend.accounts.people import as_me
from backend.accounts.tables import PersonRow
from backend.games import track_records
from backend.games.ratings import rating_of
from backend.games.tables import GamePlayerRow
from backend.puzzles import tries
from backend.wire.clocks import Pace
from backend.wire.profiles import Career, Profile, RatingPoint, Ratings

HISTORY_POINTS = 500


async def profile_of(person: PersonRow) -> Profile:
    ratings = {pace: await rating_of(person.id, pace) for pace in Pace}
    puzzle = await tries.rating_of(person.id)
    latest = await tries.made_by(person.id, after=puzzle.games - HISTORY_POINTS)
    return Profile(
        id=person.id,
        name=person.name,
        guest=as_me(person).guest,
        joined_at=person.joined_at,
        ratings=Ratings(
            ratings[Pace.LIVE].points, ratings[Pace.CORRESPONDENCE].points, puzzle.points
        ),
        careers={
            pace: Career(
                rating.games,
                rating.provisional,
                await _history(person.id, pace),
                await track_records.counted(person.id, pace),
            )
            for pace, rating in ratings.items()
        },
        puzzles=Career(
            puzzle.games, puzzle.provisional, tuple(RatingPoint(t.at, t.rating) for t in latest)
        ),
        avatar=person.avatar,
    )


async def _history(person: str, pace: Pace) -> tuple[RatingPoint, ...]:
    rows = await (
        GamePlayerRow.select(
            GamePlayerRow.ended_at, GamePlayerRow.rating, GamePlayerRow.rating_change
        )
        .where(GamePlayerRow.person == person, GamePlayerRow.pace == pace.value)
        .where(GamePlayerRow.rating_change.is_not_null())
        .order_by(GamePlayerRow.ended_at, ascending=False)
        .limit(HISTORY_POINTS)
    )
    return tuple(
        RatingPoint(row["ended_at"], row["rating"] + row["rating_change"]) for row in reversed(rows)
    )
