"""Quick pairing."""

import msgspec
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.bus import Stale, home_topic
from backend.database.conf import DB
from backend.games.standings import rating_of
from backend.lobby.matching import Seeker, pairs
from backend.lobby.tables import SeekRow
from backend.moderation.ignoring import kept_apart_from_each
from backend.node import Node, Write
from backend.rooms import membership, seating
from backend.wire.lobby import Paired, Seek
from backend.wire.rooms import NewRoom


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
    write.tell(home_topic(person), Stale())


async def stop_seeking(write: Write, person: str, socket: str | None = None) -> None:
    """With `socket`, only a seek that was made through it ends."""
    theirs = SeekRow.person == person
    await forget_seeks(write, theirs & (SeekRow.socket == socket) if socket else theirs)


async def forget_seeks(write: Write, which: Combinable) -> None:
    for row in await SeekRow.delete().where(which).returning(SeekRow.person):
        write.tell(home_topic(row["person"]), Stale())


async def sought_by(person: str) -> Seek | None:
    rows = await DB.run("SELECT terms FROM seek WHERE person = ?", person)
    return msgspec.json.decode(rows[0]["terms"], type=Seek) if rows else None


async def pair_seekers(node: Node) -> None:
    """Not while a seeker on another node might never hear of their game."""
    if node.bus.is_whole and any(pairs(await _seekers(), node.now())):
        await node.write(_pair)


async def _pair(write: Write) -> None:
    for pair in pairs(await _seekers(), write.now):
        host, opponent = [people.as_me(await people.with_id(seeker.person)) for seeker in pair]
        terms = msgspec.json.decode(pair[0].terms, type=Seek)
        room = await membership.open_room(write, host, _room_for(terms))
        await membership.join(write, room, opponent)
        for seeker in pair:
            await stop_seeking(write, seeker.person)
            write.tell(home_topic(seeker.person), Paired(room))


async def _seekers() -> list[Seeker]:
    rows = await SeekRow.select(SeekRow.person, SeekRow.terms, SeekRow.rating, SeekRow.since)
    if len(rows) < 2:
        return []
    apart = await kept_apart_from_each([row["person"] for row in rows])
    return [Seeker(**row, apart=apart[row["person"]]) for row in rows]


def _room_for(terms: Seek) -> NewRoom:
    return NewRoom(size=terms.size, rated=terms.rated, clock=terms.clock, listed=True)
