"""People coming to a room and leaving it. Each function is part of a transaction."""

import secrets

from msgspec.structs import asdict, replace
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.bus import Stale, home_topic, person_topic, room_topic
from backend.codes import new_code, new_id, read_code
from backend.database.conf import DB
from backend.games import standings
from backend.moderation.ignoring import kept_apart
from backend.node import Write
from backend.notices import inbox
from backend.refusals import RefusedError, require
from backend.rooms import first_move, play, recovery, refunds, seating, store
from backend.rooms.record import Record
from backend.rooms.tables import EventRow, MessageRow, RoomRow, VisitRow
from backend.wire.accounts import Me, Person
from backend.wire.errors import ErrorCode
from backend.wire.rooms import CODE_LENGTH, Configure, NewRoom, Settings, Status
from engine.rules import Side

# To tell each of a thousand spectators of each other's arrival would take half a million messages.
RECOUNT_AFTER = 1.0
_ADD_VISIT = (
    "INSERT INTO visit (socket, room, person, since, looking, node) VALUES (?, ?, ?, ?, ?, ?)"
)
_LOOKING = "SELECT 1 FROM visit WHERE room = ? AND person = ? AND looking LIMIT 1"
_VISITORS = (
    "SELECT socket, person, name FROM visit LEFT JOIN person ON person.id = visit.person"
    " WHERE room = ? ORDER BY since"
)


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
    write.tell(person_topic(player.id), Stale())
    if not new.room.settings.spectators:
        # Others who were looking at the invitation are sent away.
        write.tell(room_topic(room), Stale())
    return await _commit_attended(write, old, new)


async def arrive(write: Write, room: str, socket: str, user: str | None, *, visible: bool) -> None:
    record = await refunds.load(write, room)
    if not seating.sees_only_invitation(record, user):
        seating.admit(record, user)
    await DB.run(_ADD_VISIT, socket, room, user, write.now, visible, write.node)
    if user and visible and seating.belongs(record, user):
        await inbox.clear_room(write, user, room)
    if (back := recovery.returned(record, user, write.now)) is record:
        await _note_visits(write, record, [user])
    else:
        await _commit_attended(write, record, back)


async def look(write: Write, room: str, socket: str, user: str, *, visible: bool) -> None:
    await VisitRow.update(looking=visible).where(VisitRow.socket == socket)
    if visible:
        await inbox.clear_room(write, user, room)
    record = await refunds.load(write, room)
    await store.commit(write, record, await noting_first_mover(record, write.now))


async def end_visits(write: Write, which: Combinable) -> None:
    rooms = await VisitRow.select(VisitRow.room).where(which).distinct()
    for room in sorted(row["room"] for row in rooms):
        # First, while the visits still tell which node each player was on.
        record = await refunds.load(write, room)
        ended = (
            await VisitRow.delete().where(which, VisitRow.room == room).returning(VisitRow.person)
        )
        await _note_visits(write, record, [row["person"] for row in ended])


async def configure(write: Write, room: str, user: str | None, wish: Configure) -> None:
    old = await store.load(room)
    new = seating.configure(old, user, wish)
    if old.room.settings.spectators != new.room.settings.spectators:
        write.tell(room_topic(room), Stale())
    await _commit_attended(write, old, new)


async def remove(write: Write, room: str, user: str | None, spectator: str) -> None:
    old = await store.load(room)
    new = seating.remove(old, user, spectator)
    await people.with_id(spectator)
    write.tell(person_topic(spectator), Stale())
    await _commit_attended(write, old, new)


async def withdraw(write: Write, person: str) -> None:
    """End all that `person` has under way."""
    for found in await store.find(store.rooms_of(person, store.UNFINISHED)):
        record = await refunds.load(write, found.room.id)
        await store.commit(write, record, play.give_up(record, person, write.now))
    for record in await store.find(store.calls_of(person)):
        await store.commit(write, record, replace(record, roster=record.roster.without(person)))


async def rename(write: Write, person: Person) -> None:
    visited = VisitRow.select(VisitRow.room).where(VisitRow.person == person.id)
    spoken_in = MessageRow.select(MessageRow.room).where(MessageRow.author == person.id)
    for record in await store.find(
        store.rooms_of(person.id)
        | store.calls_of(person.id)
        | RoomRow.id.is_in(visited)
        | RoomRow.id.is_in(spoken_in)
    ):
        await store.commit(write, record, seating.renamed(record, person))
        # Past events have the old name, and so has the chat that viewers hold.
        await EventRow.delete().where(EventRow.room == record.room.id)
        write.tell(room_topic(record.room.id), Stale())


async def show_rating(write: Write, person: str) -> None:
    """A guest has become an account, and so has a rating on every seat."""
    for record in await store.find(store.rooms_of(person)):
        rated = zip(record.room.seats, await standings.rated_seats(record.room), strict=True)
        seats = tuple(new if old.user.id == person else old for old, new in rated)
        await store.commit(write, record, record.changed(seats=seats))
        for player in record.people:
            write.tell(home_topic(player), Stale())


async def noting_first_mover(record: Record, now: float) -> Record:
    """A player who does not have the room in sight gets longer for their first move."""
    room = record.room
    if not (room.first_move and room.status is Status.PLAYING):
        return record
    looking = bool(await DB.run(_LOOKING, room.id, record.to_move))
    return record.changed(first_move=first_move.noted(room.first_move, now, looking=looking))


async def attended(record: Record, now: float) -> Record:
    """With those who have a socket open on it now."""
    rows = await DB.run(_VISITORS, record.room.id)
    sockets = {row["socket"]: row["person"] and Person(row["person"], row["name"]) for row in rows}
    return await noting_first_mover(seating.attend(record, sockets, now), now)


async def _note_visits(write: Write, record: Record, visitors: list[str | None]) -> None:
    """They have come, or gone."""
    if not all(seating.lost_in_crowd(record, visitor) for visitor in visitors):
        await _commit_attended(write, record, record)
    elif record.recount_at is None:
        await store.commit(write, record, replace(record, recount_at=write.now + RECOUNT_AFTER))


async def _commit_attended(write: Write, old: Record, new: Record) -> Record:
    return await store.commit(write, old, await attended(new, write.now))
