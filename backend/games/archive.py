"""Finished games. They are filed only once over, so none can be fetched for analysis in play."""

from collections.abc import Mapping
from typing import Any

import msgspec

from backend.cluster.node import Write
from backend.codes import digest
from backend.database.current import DB
from backend.errors import require
from backend.games import ratings
from backend.games.tables import GamePlayerRow, GameRow
from backend.rooms.hooks import GameFinished
from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.errors import ErrorCode
from backend.wire.profiles import Contestant, FinishedGame, GamePage
from backend.wire.rights import both_have_played
from backend.wire.rooms import Reason
from engine.openings.rule import Opening
from engine.rules import Outcome

SHORT_GAME = 20
PAGE = 20
# A page asks for its player's games after each one, so these are plain SQL.
_NEWEST_FIRST = "ORDER BY ended_at DESC, game DESC LIMIT ?"
_OPPONENTS = (
    "SELECT id, name, avatar"
    f" FROM (SELECT game, ended_at FROM part WHERE person = ? {_NEWEST_FIRST}) own"
    " JOIN part ON part.game = own.game JOIN person ON person.id = part.person"
    " WHERE id != ? AND name IS NOT NULL ORDER BY own.ended_at DESC, own.game DESC"
)
_GAMES = """
SELECT game.id, size, rated, clock, moves, result, reason, game.ended_at, opening, opening_stones,
    x.person AS x_id, xp.name AS x_name, xp.avatar AS x_avatar,
    x.rating AS x_rating, x.rating_change AS x_change,
    o.person AS o_id, op.name AS o_name, op.avatar AS o_avatar,
    o.rating AS o_rating, o.rating_change AS o_change
FROM game
JOIN part x ON x.game = game.id AND x.side = 'x' JOIN person xp ON xp.id = x.person
JOIN part o ON o.game = game.id AND o.side = 'o' JOIN person op ON op.id = o.person
"""
_CONTESTANTS = [
    [f"{side}_{column}" for column in ("id", "name", "avatar", "rating", "change")] for side in "xo"
]
_CLOCKS = msgspec.json.Decoder(TimeControl | None)


async def file_game(write: Write, hook: GameFinished) -> None:
    """Store a game that has a result, and rate it if it counts."""
    room, now = hook.record.room, write.now
    if not room.result:
        return
    settings, seats, fingerprint = room.settings, room.seats, None
    if settings.rated and both_have_played(room):
        if len(room.moves) - room.dealt < SHORT_GAME:
            fingerprint = digest(" ".join([*sorted(seat.user.id for seat in seats), *room.moves]))
        if not (fingerprint and await GameRow.exists().where(GameRow.fingerprint == fingerprint)):
            seats = await ratings.rate(room, room.result, now)
    await GameRow.insert_values(
        id=room.game,
        size=room.size,
        rated=settings.rated,
        clock=msgspec.json.encode(settings.clock).decode(),
        moves=" ".join(room.moves),
        result=room.result,
        reason=room.reason,
        ended_at=now,
        fingerprint=fingerprint,
        opening=settings.opening,
        opening_stones=room.opening_stones,
    )
    for seat in seats:
        await GamePlayerRow.insert_values(
            game=room.game,
            side=seat.side,
            person=seat.user.id,
            pace=settings.pace,
            rating=seat.rating,
            rating_change=seat.rating_change,
            ended_at=now,
        )
    hook.record = hook.record.changed(seats=seats)


async def game_with_id(game: str) -> FinishedGame:
    found = await games_with_ids([game])
    require(found, ErrorCode.NO_SUCH_GAME)
    return found[0]


async def games_of(person: str, before: str | None, until: str | None = None) -> GamePage:
    """The list ends with the game `until`, if it is on this page."""
    query = "SELECT game FROM part WHERE person = ?"
    values: list[object] = [person]
    if before:
        at = (await game_with_id(before)).ended_at
        query += " AND ended_at <= ? AND (ended_at < ? OR game < ?)"
        values += at, at, before
    rows = await DB.run(f"{query} {_NEWEST_FIRST}", *values, PAGE + 1)
    ids = [row["game"] for row in rows[:PAGE]]
    if until in ids:
        return GamePage(tuple(await games_with_ids(ids[: ids.index(until) + 1])), None)
    return GamePage(tuple(await games_with_ids(ids)), ids[-1] if len(rows) > PAGE else None)


async def all_games_of(person: str) -> tuple[FinishedGame, ...]:
    page = await games_of(person, None)
    games = list(page.games)
    while page.next:
        page = await games_of(person, page.next)
        games += page.games
    return tuple(games)


async def recent_opponents(person: str) -> list[Person]:
    rows = await DB.run(_OPPONENTS, person, PAGE, person)
    return list(dict.fromkeys(Person(**row) for row in rows))


async def games_with_ids(ids: list[str]) -> list[FinishedGame]:
    if not ids:
        return []
    rows = await DB.run(f"{_GAMES} WHERE game.id IN ({', '.join('?' * len(ids))})", *ids)
    games = {row["id"]: _finished(row) for row in rows}
    return [games[game] for game in ids if game in games]


def _finished(row: Mapping[str, Any]) -> FinishedGame:
    x, o = (
        Contestant(Person(row[person], row[name], row[avatar]), row[rating], row[change])
        for person, name, avatar, rating, change in _CONTESTANTS
    )
    return FinishedGame(
        id=row["id"],
        size=row["size"],
        rated=bool(row["rated"]),
        clock=_CLOCKS.decode(row["clock"]),
        x=x,
        o=o,
        moves=tuple(row["moves"].split()),
        result=Outcome(row["result"]),
        reason=Reason(row["reason"]),
        ended_at=row["ended_at"],
        opening=Opening(row["opening"]),
        opening_stones=row["opening_stones"],
    )
