"""Brings seeks and listed rooms together, by themselves or when someone accepts one."""

import secrets
from collections import Counter

from backend.accounts import people
from backend.accounts.topics import home_topic
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.errors import require
from backend.lobby import listings, seeks
from backend.lobby.matching import Seeker, pairs
from backend.lobby.tables import ListingRow
from backend.lobby.terms import as_text, from_text, room_for
from backend.relations.ignoring import kept_apart, kept_apart_from_each
from backend.rooms import play, starting, store
from backend.rooms.record import Record, Source
from backend.wire.accounts import Me
from backend.wire.clocks import Pace
from backend.wire.elo import Rating
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Paired
from engine.rules import Side

# A tap that crosses the start of one's own game must not start another.
JUST_BEGUN = 5
_ROOMS_AT_ONCE = 500
_SEEKS = "SELECT person, terms, rating, since FROM seek WHERE away_since IS NULL"
_PLAYS = "EXISTS (SELECT 1 FROM listing game WHERE game.{} = listing.host AND played_until > ?)"
# A host who has just left their room is passed over if it was for another game.
_SOUGHT_ROOMS = (
    "SELECT room FROM listing"
    " WHERE terms IN (SELECT terms FROM seek WHERE away_since IS NULL) AND open_until > ?"
    " AND (NOT live OR EXISTS (SELECT 1 FROM visit WHERE person = host AND room = listing.room)"
    f" OR NOT {_PLAYS.format('host')} AND NOT {_PLAYS.format('opponent')}) ORDER BY since LIMIT ?"
)


async def pair_seekers(node: Node) -> None:
    """Not while a seeker on another node might never hear of their game."""
    if node.bus.is_connected and await _pairs(node.now()):
        await node.write(_pair)


async def accept(write: Write, game: str, player: Me) -> str:
    """`game` is the id of a seek or of a listed room. Gives the room to go to."""
    if begun := await listings.game_just_begun(player.id, write.now - JUST_BEGUN):
        return begun
    sought = "SELECT person, terms FROM seek WHERE id = ? AND away_since IS NULL"
    if rows := await DB.run(sought, game):
        seeker = rows[0]["person"]
        require(seeker != player.id, ErrorCode.NOT_YOURSELF)
        require(seeker not in await kept_apart(player.id), ErrorCode.BLOCKED)
        record = await _start(write, await _player(seeker), player, rows[0]["terms"])
        await _answer(write, seeker, record)
    else:
        is_open = (ListingRow.room == game) & (ListingRow.open_until > write.now)
        row = await ListingRow.select(ListingRow.host).where(is_open).first()
        require(row, ErrorCode.NO_SUCH_SEEK)
        require(row != {"host": player.id}, ErrorCode.NOT_YOURSELF)
        record = await starting.join(write, game, player)
    if record.room.settings.pace is Pace.LIVE:
        await _close_open_rooms(write, player.id)
    return record.room.id


async def _close_open_rooms(write: Write, host: str) -> None:
    query = "SELECT room FROM listing WHERE host = ? AND live AND open_until > ?"
    for row in await DB.run(query, host, write.now):
        record = await store.load(row["room"])
        await store.commit(write, record, play.give_up(record, host, write.now))


async def _pair(write: Write) -> None:
    for first, second in await _pairs(write.now):
        player = await _player(first.person)
        if second.room:
            record = await starting.join(write, second.room, player)
        else:
            record = await _start(write, player, await _player(second.person), first.terms)
            await _answer(write, second.person, record)
        await _answer(write, first.person, record)


async def _start(write: Write, host: Me, other: Me, terms: str) -> Record:
    side = secrets.choice(list(Side))
    x, o = (host, other) if side is Side.X else (other, host)
    settings = room_for(from_text(terms))
    return await starting.start_game(write, x, o, settings, Source.PAIRING, host=side)


async def _answer(write: Write, seeker: str, record: Record) -> None:
    await seeks.stop_seeking(write, seeker)
    write.broadcast(home_topic(seeker), Paired(record.room.id))


async def _player(person: str) -> Me:
    return await people.me_with_id(person)


async def _pairs(now: float) -> list[tuple[Seeker, Seeker]]:
    waiting = [Seeker(**row, apart=()) for row in await DB.run(_SEEKS)]
    if not waiting:
        return []
    rooms = [row["room"] for row in await DB.run(_SOUGHT_ROOMS, now, now, now, _ROOMS_AT_ONCE)]
    waiting += [_host(record) for record in await listings.records(rooms) if not record.room.game]
    # Blocks are read only if they could matter.
    if not any(pairs(waiting, now)):
        return []
    wanted = Counter(one.terms for one in waiting)
    waiting = [one for one in waiting if wanted[one.terms] > 1]
    apart = await kept_apart_from_each([one.person for one in waiting])
    known = (one._replace(apart={*one.apart, *apart[one.person]}) for one in waiting)
    return list(pairs(known, now))


def _host(record: Record) -> Seeker:
    room = record.room
    rating = room.seats[0].rating or Rating().points
    terms = as_text(room.settings)
    return Seeker(room.host.id, terms, rating, record.opened_at, record.removed, room.id)
