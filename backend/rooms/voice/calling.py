"""Joining and leaving calls. Each function that takes a `Write` is part of a transaction."""

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated, PersonMuted
from backend.cluster.bus import socket_topic
from backend.cluster.node import Write
from backend.codes import is_client_id
from backend.errors import RefusedError, require
from backend.relations.hooks import RelationChanged
from backend.relations.ignoring import kept_apart
from backend.relations.strangers import circles_of
from backend.rooms import seating, store
from backend.rooms.record import Record
from backend.rooms.topics import room_topic
from backend.rooms.voice.callers import calls_of
from backend.rooms.voice.roster import Caller, RoomCall, Roster
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.moderation import Distance
from backend.wire.voice import ADMITTED_MAX, PEER_ID_MAX, Admit, JoinCall


async def obstacle(call: RoomCall, user: str) -> ErrorCode | None:
    """Why `user` cannot be with the others in the call, if they cannot."""
    company = call.company(user)
    if company and company & await kept_apart(user):
        return ErrorCode.BLOCKED
    # A player's strangers stay out even while the player does, or they would wait there in vain.
    others = company.union(call.players)
    circles = await circles_of([user, *others])
    is_stranger = any(circles.shuts_out(other, user) for other in others)
    meets_stranger = any(circles.shuts_out(user, other) for other in company)
    return ErrorCode.NO_STRANGERS if is_stranger or meets_stranger else None


async def _require_welcome(call: RoomCall, user: str) -> None:
    if code := await obstacle(call, user):
        raise RefusedError(code)


async def join(write: Write, room: str, user: Person, socket: str, wish: JoinCall) -> None:
    require(is_client_id(wish.peer, PEER_ID_MAX), ErrorCode.MALFORMED)
    record = await store.load(room)
    require(record.room.chat_open, ErrorCode.CHAT_OFF)
    await people.require_unmuted(user.id, write.now)
    require(record.call.allows(user.id), ErrorCode.NOT_ADMITTED)
    await _require_welcome(record.call, user.id)
    namesake = record.roster.as_peer(wish.peer)
    require(not namesake or namesake.user.id == user.id, ErrorCode.NOT_ALLOWED)
    caller = Caller(user, wish.peer, wish.muted, wish.listening, socket)
    record = await _commit(write, record, record.roster.joined_by(caller))
    # Even if nothing changed, since this is how a member asks for fresh credentials.
    write.broadcast(socket_topic(socket), record.call)


async def leave(write: Write, room: str, user: str, peer: str | None) -> None:
    """By `peer`, so that a tab that has been replaced cannot hang up the newer one."""
    record = await store.load(room)
    roster = record.roster
    if (member := roster.as_peer(peer)) and member.user.id == user:
        await _commit(write, record, roster.left_by(user))
    elif peer is None and not roster.admits(user):
        await _commit(write, record, roster.unlisted(user))


async def ask(write: Write, room: str, user: Person) -> None:
    record = await store.load(room)
    seating.admit(record, user.id)
    require(record.room.chat_open, ErrorCode.CHAT_OFF)
    await people.require_unmuted(user.id, write.now)
    if user.id in record.roster.people:
        return
    require(record.call.may_ask(user.id), ErrorCode.NOT_ALLOWED)
    await _require_welcome(record.call, user.id)
    await _commit(write, record, replace(record.roster, asking=(*record.roster.asking, user)))


async def admit(write: Write, room: str, player: str, wish: Admit) -> None:
    record = await store.load(room)
    roster = record.roster
    require(record.room.seat_of(player), ErrorCode.NOT_A_PLAYER)
    require(record.room.chat_open, ErrorCode.CHAT_OFF)
    require(not record.room.seat_of(wish.user), ErrorCode.NOT_ALLOWED)
    if not wish.admitted:
        await _commit(write, record, roster.without(wish.user))
    elif not roster.admits(wish.user):
        watchers = (*roster.asking, *record.room.spectators)
        require(any(person.id == wish.user for person in watchers), ErrorCode.NOT_ALLOWED)
        # A spectator who is being sent away is listed until their socket has closed.
        require(seating.lets_in(record, wish.user), ErrorCode.NOT_ALLOWED)
        require(len(roster.admitted) < ADMITTED_MAX, ErrorCode.CALL_FULL)
        await _require_welcome(record.call, wish.user)
        spectator = await people.with_id(wish.user)
        require(not spectator.banned, ErrorCode.NOT_ALLOWED)
        admitted = (*roster.admitted, people.as_person(spectator))
        await _commit(write, record, replace(roster.unlisted(wish.user), admitted=admitted))


async def hang_up(write: Write, hook: PersonDeactivated | PersonMuted) -> None:
    for record in await store.find(calls_of(hook.person)):
        await _commit(write, record, record.roster.without(hook.person))


async def apply_block(write: Write, hook: RelationChanged) -> None:
    person, other = hook.person, hook.other
    for record in await store.find(calls_of(person, other)):
        players = record.call.players
        if {person, other} <= record.roster.people.union(players):
            if hook.distance is Distance.BLOCK:
                # A spectator cannot put a player out of the players' own call.
                leaver = person if other in players and person not in players else other
                record = await _commit(write, record, record.roster.without(leaver))
            # Who may join can change while the roster does not.
            write.broadcast(room_topic(record.room.id), record.call)


async def _commit(write: Write, record: Record, roster: Roster) -> Record:
    return await store.commit(write, record, replace(record, roster=roster))
