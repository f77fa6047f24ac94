"""Gives a person their own history, a page at a time, from where their device left off."""

import re
from typing import Any, NamedTuple

import msgspec

from backend.database.current import DB
from backend.errors import RefusedError
from backend.games import archive
from backend.wire.errors import ErrorCode
from backend.wire.history import HistoryPage, LocalResult, OnlineResult
from engine.rules import Side

PAGE = 100
# Games are not always committed in the order in which they ended, so the latest are sent again.
_SETTLING_SECONDS = 60
_SENT = "SELECT seq, game, side, body FROM history WHERE person = ? AND seq > ? ORDER BY seq"
_PLAYED = (
    "SELECT game, side, ended_at FROM part"
    " WHERE person = ? AND ended_at >= ? AND (ended_at > ? OR game > ?)"
    " ORDER BY ended_at, game LIMIT ?"
)


class _Cursor(NamedTuple):
    """The last row that was sent by a device, and the last online game."""

    seq: int = 0
    ended_at: float = 0.0
    game: str = ""

    @classmethod
    def parse(cls, text: str) -> "_Cursor":
        if not text:
            return cls()
        if match := re.fullmatch(r"([0-9]{1,9})_([0-9]{1,12}\.[0-9]{1,20})_([!-~]{0,64})", text):
            return cls(int(match[1]), float(match[2]), match[3])
        raise RefusedError(ErrorCode.MALFORMED)

    def __str__(self) -> str:
        return f"{self.seq}_{self.ended_at!r}_{self.game}"


async def page_of(person: str, after: str, now: float) -> HistoryPage:
    seq, ended_at, game = _Cursor.parse(after)
    sent = await DB.run(f"{_SENT} LIMIT ?", person, seq, PAGE)
    played = await DB.run(_PLAYED, person, ended_at, ended_at, game, PAGE)
    seq = sent[-1]["seq"] if sent else seq
    if played:
        ended_at, game = played[-1]["ended_at"], played[-1]["game"]
    more = PAGE in (len(sent), len(played))
    if not more:
        ended_at, game = min((ended_at, game), (now - _SETTLING_SECONDS, ""))
    cursor, anonymous = _Cursor(seq, ended_at, game), () if more else await _anonymous(person)
    return HistoryPage(_local(sent), await _online(sent + played), str(cursor), more, anonymous)


async def export(person: str) -> dict[str, Any]:
    sent = await DB.run(_SENT, person, 0)
    return {"local_games": _local(sent), "guest_games": await _online(sent)}


def _local(rows: list[dict[str, Any]]) -> tuple[LocalResult, ...]:
    return tuple(msgspec.json.decode(row["body"], type=LocalResult) for row in rows if row["body"])


async def _online(rows: list[dict[str, Any]]) -> tuple[OnlineResult, ...]:
    sides = {row["game"]: Side(row["side"]) for row in rows if row["side"]}
    ids, results = list(sides), []
    for first in range(0, len(ids), PAGE):
        for game in await archive.games_with_ids(ids[first : first + PAGE]):
            results.append(OnlineResult(game, sides[game.id]))
    return tuple(results)


async def _anonymous(person: str) -> tuple[str, ...]:
    rows = await DB.run(
        "SELECT DISTINCT person.id FROM part, person WHERE part.game IN ("
        " SELECT game FROM part WHERE person = ?"
        " UNION ALL SELECT game FROM history WHERE person = ? AND side IS NOT NULL"
        ") AND person.id = part.person AND person.name IS NULL",
        person,
        person,
    )
    return tuple(sorted(row["id"] for row in rows))
