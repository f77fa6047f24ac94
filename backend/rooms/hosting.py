"""What a host may change. Each function is part of a transaction."""

from backend.accounts import people
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.rooms import seating, store, visits
from backend.rooms.topics import room_topic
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
