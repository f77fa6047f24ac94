"""An index of unfinished rooms, so that the lobby filters and sorts before it takes the first few.

A move changes nothing in it.
"""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Any, NamedTuple

from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.lobby.tables import ListingRow
from backend.lobby.terms import as_text
from backend.rooms import store
from backend.rooms.hooks import RoomChanged
from backend.rooms.record import Record
from backend.rooms.tables import RoomRow
from backend.wire.clocks import Pace
from backend.wire.elo import Rating
from backend.wire.rights import CLAIM_AFTER
from backend.wire.rooms import Room, Seat, Status
from engine.openings.rule import Opening

_FOREVER = 1e15
_AT_ONCE = 500
# In rating points, added to those of both players.
_BEING_PLAYED = 100_000
_EACH_SPECTATOR = 25
_SPECTATORS_COUNTED = 20
_GUEST = Rating().points - 200


class Listing(NamedTuple):
    room: str
    host: str
    opponent: str | None
    live: bool
    free: bool
    terms: str | None = None
    open_until: float | None = None
    played_until: float | None = None
    merit: int | None = None


_COLUMNS = ", ".join(Listing._fields)
_INSERT = f"INSERT INTO listing ({_COLUMNS}, since) VALUES ({'?, ' * len(Listing._fields)}?)"
_UPDATE = "UPDATE listing SET open_until = ?, played_until = ?, merit = ? WHERE room = ?"


def listing_of(record: Record) -> Listing | None:
    room, settings = record.room, record.room.settings
    live, free = settings.pace is Pace.LIVE, settings.opening is Opening.FREE
    listing = Listing(room.id, room.host.id, record.opponent, live, free)
    if room.status is Status.PLAYING:
        return listing._replace(
            played_until=max(map(_here_until, room.seats)) if live else None,
            merit=merit(room) if settings.listed and settings.spectators else None,
        )
    if room.status is Status.WAITING and settings.listed:
        until = min(record.due_at or _FOREVER, _here_until(room.seats[0]) if live else _FOREVER)
        return listing._replace(terms=as_text(settings), open_until=until)
    return listing if room.status is Status.WAITING else None


def merit(room: Room) -> int:
    """How well worth watching a game is. Above all, stones must be falling in it."""
    is_moving = room.settings.pace is Pace.LIVE and not any(seat.away_since for seat in room.seats)
    strength = sum(_GUEST if seat.rating is None else seat.rating for seat in room.seats)
    crowd = min(room.watching, _SPECTATORS_COUNTED)
    return _BEING_PLAYED * is_moving + strength + _EACH_SPECTATOR * crowd


def _here_until(seat: Seat) -> float:
    return _FOREVER if seat.away_since is None else seat.away_since + CLAIM_AFTER


async def after_change(write: Write, hook: RoomChanged) -> None:
    old, new = hook.old and listing_of(hook.old), listing_of(hook.new)
    if old == new:
        return
    if hook.old and old and new and hook.old.room.game == hook.new.room.game:
        await DB.run(_UPDATE, new.open_until, new.played_until, new.merit, new.room)
        return
    await DB.run("DELETE FROM listing WHERE room = ?", hook.new.room.id)
    if new:
        await DB.run(_INSERT, *new, write.now)


async def catch_up(node: Node) -> None:
    """With the rooms that a release without this index has opened or ended."""
    unfinished = RoomRow.select(RoomRow.id).where(store.UNFINISHED)
    if await ListingRow.exists().where(ListingRow.room.not_in(unfinished)):
        await node.write(lambda _: ListingRow.delete().where(ListingRow.room.not_in(unfinished)))
    missing = RoomRow.id.not_in(ListingRow.select(ListingRow.room))
    rooms = [row["id"] for row in await RoomRow.select(RoomRow.id).where(store.UNFINISHED, missing)]
    for start in range(0, len(rooms), _AT_ONCE):
        await node.write(_add, rooms[start : start + _AT_ONCE])


async def _add(_: Write, rooms: list[str]) -> None:
    found = [(listing_of(record), record.opened_at) for record in await records(rooms)]
    rows = [(*listing, since) for listing, since in found if listing]
    await DB.change_each(f"{_INSERT} ON CONFLICT DO NOTHING", rows)


async def open_rooms(
    now: float, most: int, *, free: Iterable[bool], apart: Collection[str] = ()
) -> list[Record]:
    """Every host's newest room comes before anyone's second, and live ones before the others."""
    unwanted = f"AND host NOT IN ({', '.join('?' * len(apart))})" if apart else ""
    query = (
        "SELECT room, host, live, since FROM listing WHERE live = ? AND free = ?"
        f" AND open_until > ? {unwanted} ORDER BY open_until DESC LIMIT ?"
    )
    rows: list[dict[str, Any]] = []
    for live, is_free in product((True, False), free):
        rows += map(dict, await DB.run(query, live, is_free, now, *apart, 4 * most))
    rows.sort(key=lambda row: (not row["live"], -row["since"]))
    seen: dict[str, int] = {}
    for row in rows:
        row["turn"] = seen[row["host"]] = seen.get(row["host"], 0) + 1
    rows.sort(key=lambda row: row["turn"])
    found = await records([row["room"] for row in rows[:most]])
    return [record for record in found if record.room.status is Status.WAITING]


async def best_games(most: int) -> list[Record]:
    best = "SELECT room FROM listing WHERE merit > 0 ORDER BY merit DESC, since DESC LIMIT ?"
    found = await records([row["room"] for row in await DB.run(best, most)])
    # Again, since the host may have shut spectators out between the two reads.
    return [record for record in found if record.room.game and record.room.settings.spectators]


async def game_just_begun(person: str, since: float) -> str | None:
    query = "SELECT room FROM listing WHERE {} = ? AND played_until > 0 AND since > ?"
    either = f"{query.format('host')} UNION {query.format('opponent')}"
    rows = await DB.run(either, person, since, person, since)
    return rows[0]["room"] if rows else None


async def records(rooms: list[str]) -> list[Record]:
    """In the order of `rooms`."""
    query = f"SELECT record FROM room WHERE id IN ({', '.join('?' * len(rooms))})"
    found = {one.room.id: one for one in await store.select(query, *rooms)} if rooms else {}
    return [found[room] for room in rooms if room in found]
