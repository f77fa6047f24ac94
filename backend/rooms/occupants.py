"""Keeps rooms in step with what happens to the people in them."""

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.rooms import play, refunds, seating, store
from backend.rooms.tables import EventRow, MessageRow, RoomRow, VisitRow
from backend.rooms.topics import room_topic
from backend.rooms.voice.callers import calls_of


async def end_games(write: Write, hook: PersonDeactivated) -> None:
    # So that none of their moves is plain, and each is checked as any other write is.
    await VisitRow.update(looking=False).where(VisitRow.person == hook.person)
    for found in await store.find(store.rooms_of(hook.person, store.UNFINISHED)):
        record = await refunds.load(write, found.room.id)
        await store.commit(write, record, play.give_up(record, hook.person, write.now))


async def rename(write: Write, hook: PersonRenamed) -> None:
    person = hook.person
    visited = VisitRow.select(VisitRow.room).where(VisitRow.person == person.id)
    spoken_in = MessageRow.select(MessageRow.room).where(MessageRow.author == person.id)
    rooms = calls_of(person.id) | RoomRow.id.is_in(visited)
    if hook.only_avatar:
        rooms |= store.rooms_of(person.id, store.UNFINISHED)
    else:
        rooms |= store.rooms_of(person.id) | RoomRow.id.is_in(spoken_in)
    for record in await store.find(rooms):
        await store.commit(write, record, seating.renamed(record, person))
        # Past events have the old name, and so has the chat that viewers hold.
        await EventRow.delete().where(EventRow.room == record.room.id)
        write.broadcast(room_topic(record.room.id), Stale())
