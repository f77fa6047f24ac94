"""Choosing an avatar."""

from backend.accounts import people
from backend.accounts.hooks import PersonRenamed
from backend.accounts.tables import PersonRow
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.wire.accounts import Avatar, Me


async def choose(write: Write, person: str, avatar: Avatar) -> Me:
    row = await people.with_id(person)
    if row.avatar != avatar.value:
        row.avatar = avatar.value
        await row.save([PersonRow.avatar])
        await write.emit(PersonRenamed(people.as_person(row), only_avatar=True))
        # Each of their sockets holds who they are.
        write.broadcast(person_topic(person), Stale())
    return people.as_me(row)
