"""What a host, or a tournament, may change. Each function is part of a transaction."""

from backend.accounts import people
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.relations.hooks import RelationChanged
from backend.relations.ignoring import kept_apart
from backend.rooms import play, refunds, seating, store, visits
from backend.rooms.record import Record
from backend.rooms.topics import room_topic
from backend.wire.moderation import Distance
from backend.wire.rooms import Configure


async def configure(write: Write, room: str, user: str | None, wish: Configure) -> None:
    old = await store.load(room)
    new = seating.configure(old, user, wish)
    if old.room.settings.spectators != new.room.settings.spectators:
        write.broadcast(room_topic(room), Stale())
    await visits.commit_with_presence(write, old, new)


async def remove(write: Write, room: str, user: str | None, spectator: str) -> None:
    old = await store.load(room)
    new = seating.remove(old, user, spectator)
    await people.with_id(spectator)
    write.broadcast(person_topic(spectator), Stale())
    await visits.commit_with_presence(write, old, new)


async def set_chat_open(write: Write, room: str, open: bool) -> Record:
    """It stays closed between players who block each other."""
    old = await store.load(room)
    is_open = open and old.opponent not in await kept_apart(old.room.host.id)
    return await store.commit(write, old, seating.with_chat(old, is_open=is_open))


async def close_chat_on_block(write: Write, hook: RelationChanged) -> None:
    """The players of a tournament game cannot get away from each other by aborting it."""
    if hook.distance is Distance.BLOCK:
        for record in await store.find(store.rooms_of(hook.person, store.PLAYING)):
            if record.room.tournament and hook.other in record.people:
                await set_chat_open(write, record.room.id, False)


async def end_tournament_game(write: Write, room: str, loser: str | None) -> Record:
    """With no `loser` it is neither rated nor archived. A game that is over stays as it is."""
    old = await refunds.load(write, room)
    return await store.commit(write, old, play.adjudicate(old, loser, write.now))
