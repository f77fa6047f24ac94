"""The game that goes with a report."""

from collections.abc import Mapping, Sequence
from typing import Any

from backend.database.current import DB
from backend.errors import require
from backend.games import archive
from backend.rooms import store
from backend.rooms.tables import RoomRow
from backend.wire.errors import ErrorCode
from backend.wire.moderation import NewReport, Offence, ReportedGame
from backend.wire.profiles import FinishedGame
from backend.wire.rights import both_have_played
from backend.wire.rooms import Room
from engine.rules import Side

CHOICES = 10
_BETWEEN = (
    "SELECT own.game FROM part own JOIN part other ON other.game = own.game"
    " AND other.side <> own.side WHERE own.person = ? AND other.person = ?"
    " ORDER BY own.ended_at DESC LIMIT ?"
)


async def games_between(person: str, other: str, most: int = CHOICES) -> list[FinishedGame]:
    """The latest first."""
    rows = await DB.run(_BETWEEN, person, other, most)
    return await archive.games_with_ids([row["game"] for row in rows])


async def game_for(
    reporter: str, report: NewReport, room: Room | None
) -> tuple[str | None, str | None]:
    """The game's id, and the room in which to find it for as long as it is not over."""
    if report.game:
        game = await archive.game_with_id(report.game)
        require(report.user in (game.x.user.id, game.o.user.id), ErrorCode.NO_SUCH_GAME)
        return game.id, None
    if room and _is_playing_in(room, report.user):
        return room.game, room.id
    if report.offence is Offence.CHEATING:
        for game in await games_between(reporter, report.user, 1):
            return game.id, None
        for record in await store.find(store.rooms_of(reporter, store.UNFINISHED)):
            if _is_playing_in(record.room, report.user):
                return record.room.game, record.room.id
    return None, None


def _is_playing_in(room: Room, person: str) -> bool:
    """A rematch that has hardly begun is not the game that a report is about."""
    return bool(room.game and room.seat_of(person) and both_have_played(room))


async def games_of(reports: Sequence[Mapping[str, Any]]) -> dict[str, ReportedGame]:
    """By id. One that is not over is as it stands."""
    finished = await archive.games_with_ids([row["game"] for row in reports if row["game"]])
    games = list(map(_of_finished, finished))
    filed = {game.id for game in games}
    if rooms := [row["room"] for row in reports if row["room"] and row["game"] not in filed]:
        records = await store.find(RoomRow.id.is_in(rooms))
        games += (_of_room(record.room) for record in records if record.room.game not in filed)
    return {game.id: game for game in games}


def _of_finished(game: FinishedGame) -> ReportedGame:
    players = game.x.user, game.o.user
    return ReportedGame(
        game.id, game.size, game.rated, *players, game.moves, game.result, game.opening_stones
    )


def _of_room(room: Room) -> ReportedGame:
    x, o = (room.seat_on(side).user for side in (Side.X, Side.O))
    return ReportedGame(
        room.game or "", room.size, room.settings.rated, x, o, room.moves, None, room.opening_stones
    )
