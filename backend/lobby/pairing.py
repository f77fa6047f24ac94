"""Quick pairing."""

import secrets

import msgspec
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated
from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.games.ratings import rating_of
from backend.lobby.hooks import GameSought
from backend.lobby.matching import Seeker, pairs
from backend.lobby.tables import SeekRow
from backend.relations.ignoring import kept_apart_from_each
from backend.rooms import seating
from backend.rooms.hooks import RoomChanged
from backend.rooms.record import Source
from backend.rooms.starting import start_game
from backend.wire.lobby import Paired, Seek
from backend.wire.rooms import Settings, Status
from engine.rules import Side


async def seek(write: Write, person: str, socket: str, terms: Seek) -> None:
    room = _room_for(terms)
    seating.check_terms(room, people.as_me(await people.with_id(person)))
    await SeekRow.delete().where(SeekRow.person == person)
    await SeekRow.insert(
        SeekRow(
            person=person,
            socket=socket,
            terms=msgspec.json.encode(terms).decode(),
            rating=(await rating_of(person, room.pace)).points,
            since=write.now,
            node=write.node,
        )
    )
    write.broadcast(home_topic(person), Stale())
    await write.emit(GameSought(person, terms))


async def announce_room(write: Write, hook: RoomChanged) -> None:
    room = hook.new.room
    if not hook.old and room.status is Status.WAITING and room.settings.listed:
        wish = room.settings
        terms = Seek(wish.size, wish.rated, wish.clock, wish.opening)
        await write.emit(GameSought(room.host.id, terms))


async def stop_seeking(write: Write, person: str, socket: str | None = None) -> None:
    """With `socket`, only a seek that was made through it ends."""
    theirs = SeekRow.person == person
    await forget_seeks(write, theirs & (SeekRow.socket == socket) if socket else theirs)


async def cancel_seek(write: Write, hook: PersonDeactivated) -> None:
    await stop_seeking(write, hook.person)


async def forget_sockets(node: Node, lost: LostSockets) -> None:
    await node.write(forget_seeks, lost(SeekRow.socket, SeekRow.node))


async def forget_seeks(write: Write, which: Combinable) -> None:
    for row in await SeekRow.delete().where(which).returning(SeekRow.person):
        write.broadcast(home_topic(row["person"]), Stale())


async def sought_by(person: str) -> Seek | None:
    rows = await DB.run("SELECT terms FROM seek WHERE person = ?", person)
    return msgspec.json.decode(rows[0]["terms"], type=Seek) if rows else None


async def pair_seekers(node: Node) -> None:
    """Not while a seeker on another node might never hear of their game."""
    if node.bus.is_connected and any(pairs(await _seekers(), node.now())):
        await node.write(_pair)


async def _pair(write: Write) -> None:
    for pair in pairs(await _seekers(), write.now):
        players = [people.as_me(await people.with_id(seeker.person)) for seeker in pair]
        # Whoever has waited longer is the host.
        host = secrets.choice(list(Side))
        x, o = players if host is Side.X else reversed(players)
        terms = _room_for(msgspec.json.decode(pair[0].terms, type=Seek))
        record = await start_game(write, x, o, terms, Source.PAIRING, host=host)
        for seeker in pair:
            await stop_seeking(write, seeker.person)
            write.broadcast(home_topic(seeker.person), Paired(record.room.id))


async def _seekers() -> list[Seeker]:
    rows = await SeekRow.select(SeekRow.person, SeekRow.terms, SeekRow.rating, SeekRow.since)
    if len(rows) < 2:
        return []
    apart = await kept_apart_from_each([row["person"] for row in rows])
    return [Seeker(**row, apart=apart[row["person"]]) for row in rows]


def _room_for(terms: Seek) -> Settings:
    return Settings(size=terms.size, rated=terms.rated, clock=terms.clock, listed=True)
