"""Finished games. They are filed only once over, so none can be fetched for analysis in play."""

import msgspec

from backend.accounts import people
from backend.cluster.node import Write
from backend.codes import digest
from backend.errors import require
from backend.games import ratings
from backend.games.tables import GamePlayerRow, GameRow
from backend.rooms.hooks import GameFinished
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.profiles import FinishedGame, GamePage
from backend.wire.rights import both_have_played

SHORT_GAME = 20
PAGE = 20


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


async def games_of(person: str, before: str | None) -> GamePage:
    query = GamePlayerRow.select(GamePlayerRow.game).where(GamePlayerRow.person == person)
    if before:
        at = (await game_with_id(before)).ended_at
        query = query.where(
            GamePlayerRow.ended_at <= at,
            (GamePlayerRow.ended_at < at) | (GamePlayerRow.game < before),
        )
    rows = await query.order_by(GamePlayerRow.ended_at, GamePlayerRow.game, ascending=False).limit(
        PAGE + 1
    )
    ids = [row["game"] for row in rows[:PAGE]]
    return GamePage(tuple(await games_with_ids(ids)), ids[-1] if len(rows) > PAGE else None)


async def all_games_of(person: str) -> tuple[FinishedGame, ...]:
    page = await games_of(person, None)
    games = list(page.games)
    while page.next:
        page = await games_of(person, page.next)
        games += page.games
    return tuple(games)


async def recent_opponents(person: str) -> list[Person]:
    games = (await games_of(person, None)).games
    players = dict.fromkeys(part.user for game in games for part in (game.x, game.o))
    return [player for player in players if player.id != person and player.name is not None]


async def games_with_ids(ids: list[str]) -> list[FinishedGame]:
    if not ids:
        return []
    games = {
        row["id"]: row | {"moves": row["moves"].split(), "clock": msgspec.json.decode(row["clock"])}
        for row in await GameRow.select().where(GameRow.id.is_in(ids))
    }
    if games:
        parts = GamePlayerRow.select(
            *GamePlayerRow.all_columns(), *people.joined(GamePlayerRow.person)
        )
        for part in await parts.where(GamePlayerRow.game.is_in(list(games))):
            user = people.person_in(part, "person")
            games[part["game"]][part["side"]] = part | {"user": user}
    return [msgspec.convert(games[game], FinishedGame) for game in ids if game in games]
