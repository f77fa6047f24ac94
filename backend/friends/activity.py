"""Which of those whom a person follows are online, or playing."""

import msgspec

from backend.database.current import DB
from backend.lobby.presence import online_among
from backend.rooms import seating
from backend.rooms.record import Record
from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.friends import Friend, by_presence

# A game with no clock may lie unfinished for months.
SET_ASIDE_AFTER = 600

_FOLLOWED = (
    "SELECT id, name, avatar, hide_presence"
    " FROM follow JOIN person ON id = follow.other LEFT JOIN privacy ON privacy.person = id"
    " WHERE NOT banned AND follow.person = ?"
)
# CROSS JOIN keeps SQLite from starting with everyone's games.
_GAMES = (
    "SELECT follow.other, record, changed_at FROM follow CROSS JOIN room"
    " WHERE room.{} = follow.other AND status = 'playing' AND follow.person = ?"
)
_RECORDS = msgspec.json.Decoder(Record)


async def friends_of(person: str, now: float, only: str | None = None) -> list[Friend]:
    narrowed, values = (" AND follow.other = ?", (person, only)) if only else ("", (person,))
    rows = await DB.run(_FOLLOWED + narrowed, *values)
    if not rows:
        return []
    online = await online_among([row["id"] for row in rows])
    games = await _live_games(narrowed, values, now)
    friends = []
    for row in rows:
        user, game = Person(row["id"], row["name"], row["avatar"]), games.get(row["id"])
        if row["hide_presence"]:
            friends.append(Friend(user))
        else:
            room = game.room.id if game and seating.lets_in(game, person) else None
            friends.append(Friend(user, user.id in online, room, playing=game is not None))
    return sorted(friends, key=by_presence)


async def _live_games(narrowed: str, values: tuple[str, ...], now: float) -> dict[str, Record]:
    """For each player, the one that changed last."""
    rows = []
    for seat in ("host", "opponent"):
        rows += await DB.run(_GAMES.format(seat) + narrowed, *values)
    games = {}
    for row in sorted(rows, key=lambda row: row["changed_at"]):
        record = _RECORDS.decode(row["record"])
        settings, place = record.room.settings, record.room.seat_of(row["other"])
        is_there = place is not None and place.away_since is None
        is_recent = now < row["changed_at"] + SET_ASIDE_AFTER
        if settings.pace is Pace.LIVE and (settings.clock or is_there or is_recent):
            games[row["other"]] = record
    return games
