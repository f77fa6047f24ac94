"""Takes the games that a device sends. Their moves are checked, but not who really played."""

import msgspec
from msgspec.structs import replace

from backend.cluster import backlog
from backend.cluster.node import ConflictError, Write
from backend.errors import RefusedError, require
from backend.games.tables import GamePlayerRow
from backend.history.tables import HistoryRow
from backend.wire.errors import ErrorCode
from backend.wire.history import MOST_GAMES, GuestGame, HistoryUpload, LocalResult
from engine import rules

ERASE = backlog.deletion("history", "person", key="seq")
_CODES = {
    rules.UnsupportedSizeError: ErrorCode.BAD_SIZE,
    rules.InvalidPointError: ErrorCode.BAD_POINT,
    rules.OffBoardError: ErrorCode.OFF_BOARD,
    rules.OccupiedError: ErrorCode.POINT_TAKEN,
    rules.GameOverError: ErrorCode.GAME_OVER,
}


def checked(upload: HistoryUpload) -> HistoryUpload:
    return replace(upload, local=tuple(map(_checked_game, upload.local)))


def _checked_game(sent: LocalResult) -> LocalResult:
    """A game that the board has not decided was resigned or agreed, so any result will do."""
    try:
        game = sent.game()
    except rules.RuleError as error:
        raise RefusedError(_CODES[type(error)]) from None
    require(game.outcome in (None, sent.result), ErrorCode.MALFORMED)
    require((sent.level is None) == (sent.side is None), ErrorCode.MALFORMED)
    return replace(sent, moves=tuple(map(str, game.moves)))


async def add(write: Write, person: str, upload: HistoryUpload) -> None:
    """A game that is here already stays as it is."""
    rows = {game.id: {"body": msgspec.json.encode(game).decode()} for game in upload.local}
    for guest_game in upload.as_guest:
        if await _is_anothers(guest_game, person):
            rows[guest_game.id] = {"side": guest_game.side.value}
    if not rows:
        return
    own = HistoryRow.person == person
    for row in await HistoryRow.select(HistoryRow.game).where(own, HistoryRow.game.is_in([*rows])):
        del rows[row["game"]]
    if not rows:
        return
    numbers = HistoryRow.select(HistoryRow.seq).where(own)
    last = await numbers.order_by(HistoryRow.seq, ascending=False).first()
    count = last["seq"] if last else 0
    require(count + len(rows) <= MOST_GAMES, ErrorCode.TOO_LARGE)
    new = (
        HistoryRow(person=person, seq=seq, game=game, side=row.get("side"), body=row.get("body"))
        for seq, (game, row) in enumerate(rows.items(), count + 1)
    )
    if len(await HistoryRow.insert(*new).on_conflict(action="DO NOTHING")) < len(rows):
        raise ConflictError


async def _is_anothers(game: GuestGame, person: str) -> bool:
    """A game of the person's own is in their history without being sent."""
    parts = await GamePlayerRow.select(GamePlayerRow.person).where(GamePlayerRow.game == game.id)
    require(parts, ErrorCode.NO_SUCH_GAME)
    return all(part["person"] != person for part in parts)


async def erase(write: Write, person: str) -> None:
    await backlog.add(write, ERASE, person)
