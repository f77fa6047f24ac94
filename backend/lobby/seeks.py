"""A seek, from when it is made until it ends."""

from collections.abc import Collection

from msgspec.structs import replace
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated
from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.database.current import DB
from backend.games.ratings import rating_of
from backend.lobby.hooks import GameSought, PresenceChanged
from backend.lobby.tables import SeekRow
from backend.lobby.terms import as_text, from_text, room_for, terms_of
from backend.rooms import seating
from backend.rooms.hooks import GameStarted, RoomChanged
from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.lobby import OpenGame, Seek
from backend.wire.rooms import Seat, Status

# Long enough for a reload on a slow phone, a tunnel, or an answer in a messenger.
KEPT_WHILE_AWAY = 300
_OFFERED = (
    "SELECT seek.id, seek.person, name, avatar, password_hash IS NULL AS guest, terms, rating,"
    " provisional"
    " FROM seek JOIN person ON person.id = seek.person"
    " WHERE away_since IS NULL ORDER BY since LIMIT ?"
)
_NOTE_ABSENCE = (
    "UPDATE seek SET away_since = (SELECT CAST(? AS DOUBLE PRECISION)"
    " WHERE NOT EXISTS (SELECT 1 FROM presence WHERE presence.person = seek.person))"
    " WHERE person = ?"
)


async def seek(write: Write, person: str, socket: str, wish: Seek) -> None:
    """To ask again for the same keeps one's place."""
    room = room_for(wish)
    seating.check_terms(room, await people.me_with_id(person))
    old = await DB.run("DELETE FROM seek WHERE person = ? RETURNING id, terms, since", person)
    same = old[0] if old and old[0]["terms"] == as_text(room) else None
    rating = await rating_of(person, room.pace)
    await SeekRow.insert_values(
        person=person,
        socket=socket,
        terms=as_text(room),
        rating=rating.points,
        provisional=rating.provisional,
        since=same["since"] if same else write.now,
        node=write.node,
        id=same["id"] if same else new_id(),
        lasting=wish.lasting,
    )
    write.broadcast(home_topic(person), Stale())
    if not same:
        await write.emit(GameSought(person, terms_of(room)))


async def announce_room(write: Write, hook: RoomChanged) -> None:
    room = hook.new.room
    if not hook.old and room.status is Status.WAITING and room.settings.listed:
        await write.emit(GameSought(room.host.id, terms_of(room.settings)))


async def sought_by(person: str) -> Seek | None:
    rows = await DB.run("SELECT terms, lasting FROM seek WHERE person = ?", person)
    return replace(from_text(rows[0]["terms"]), lasting=bool(rows[0]["lasting"])) if rows else None


async def offered(most: int, apart: Collection[str] = ()) -> list[OpenGame]:
    """Whoever has waited longest comes first."""
    # Each person has one seek at most, so this many are enough.
    rows = await DB.run(_OFFERED, most + len(apart))
    games = []
    for row in [row for row in rows if row["person"] not in apart][:most]:
        terms, person = room_for(from_text(row["terms"])), row["person"]
        host = Person(person, row["name"], row["avatar"])
        seat = Seat(host, None if row["guest"] else row["rating"], bool(row["provisional"]))
        games.append(OpenGame(row["id"], seat, terms, is_seek=True))
    return games


async def stop_seeking(write: Write, person: str) -> None:
    if await DB.run("DELETE FROM seek WHERE person = ? RETURNING person", person):
        write.broadcast(home_topic(person), Stale())


async def after_socket(write: Write, person: str, socket: str) -> None:
    tied = "DELETE FROM seek WHERE person = ? AND socket = ? AND NOT lasting RETURNING person"
    if await DB.run(tied, person, socket):
        write.broadcast(home_topic(person), Stale())


async def after_deactivation(write: Write, hook: PersonDeactivated) -> None:
    await stop_seeking(write, hook.person)


async def after_game_start(write: Write, hook: GameStarted) -> None:
    """However the game came about, its players no longer need a live one."""
    if hook.record.room.settings.pace is Pace.LIVE:
        for person in hook.record.people:
            if (wish := await sought_by(person)) and room_for(wish).pace is Pace.LIVE:
                await stop_seeking(write, person)


async def after_presence(write: Write, hook: PresenceChanged) -> None:
    await DB.change_each(_NOTE_ABSENCE, [(write.now, person) for person in hook.people])


async def forget_sockets(node: Node, lost: LostSockets) -> None:
    await node.write(_forget, lost(SeekRow.socket, SeekRow.node) & SeekRow.lasting.eq(False))


async def forget_abandoned(node: Node) -> None:
    abandoned = SeekRow.away_since < node.now() - KEPT_WHILE_AWAY
    if await SeekRow.exists().where(abandoned):
        await node.write(_forget, abandoned)


async def _forget(write: Write, which: Combinable) -> None:
    for row in await SeekRow.delete().where(which).returning(SeekRow.person):
        write.broadcast(home_topic(row["person"]), Stale())
