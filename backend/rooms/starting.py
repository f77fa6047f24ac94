"""The ways to a game: a room that waits for someone to join, or two players who are known."""

import secrets

from msgspec.structs import asdict

from backend.accounts import people
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.codes import new_code, new_id, read_code
from backend.errors import RefusedError, require
from backend.relations.ignoring import kept_apart
from backend.rooms import play, seating, store, visits
from backend.rooms.record import Record, Source
from backend.rooms.tables import RoomRow
from backend.rooms.topics import room_topic
from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode
from backend.wire.rooms import CODE_LENGTH, NewRoom, Settings
from engine.rules import Side


async def start_game(
    write: Write,
    x: Me,
    o: Me,
    terms: Settings,
    source: Source,
    *,
    host: Side = Side.X,
    tournament: str | None = None,
    chat_open: bool = True,
) -> Record:
    """In a new room. The caller has chosen the sides, and which of them is its host."""
    players = (x, o) if host is Side.X else (o, x)
    record = seating.paired(new_id(), new_code(CODE_LENGTH), terms, players, write.now)
    if tournament and o.id in await kept_apart(x.id):
        chat_open = False
    record = record.changed(tournament=tournament, chat_open=chat_open)
    record = play.begin(record, new_id(), host, source, write.now)
    record = await visits.noting_first_mover(record, write.now)
    return await store.insert(write, record)


async def open_room(write: Write, host: Me, wish: NewRoom) -> str:
    fields = asdict(wish)
    invited = None
    if (name := fields.pop("opponent")) is not None:
        opponent = await people.named(name)
        require(not opponent.banned, ErrorCode.NO_SUCH_USER)
        require(opponent.id not in await kept_apart(host.id), ErrorCode.BLOCKED)
        invited = people.as_me(opponent)
    room, code = new_id(), new_code(CODE_LENGTH)
    await store.insert(
        write, seating.opened(room, code, Settings(**fields), host, invited, write.now)
    )
    return room


async def room_with_code(typed: str) -> str:
    row = await RoomRow.select(RoomRow.id).where(RoomRow.code == read_code(typed)).first()
    if not row:
        raise RefusedError(ErrorCode.NO_SUCH_ROOM)
    return str(row["id"])


async def join(write: Write, room: str, player: Me) -> Record:
    old = await store.load(room)
    new = seating.join(old, player, new_id(), secrets.choice(list(Side)), write.now)
    if new is old:
        return old
    require(old.room.host.id not in await kept_apart(player.id), ErrorCode.BLOCKED)
    # If they were watching, they may now read the players' chat.
    write.broadcast(person_topic(player.id), Stale())
    if not new.room.settings.spectators:
        # Others who were looking at the invitation are sent away.
        write.broadcast(room_topic(room), Stale())
    return await visits.commit_with_presence(write, old, new)
