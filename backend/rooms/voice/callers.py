"""The index from a person to the calls that name them."""

from piccolo.custom_types import Combinable

from backend.cluster.node import Write
from backend.rooms.hooks import RoomChanged
from backend.rooms.record import Record
from backend.rooms.tables import RoomRow
from backend.rooms.topics import room_topic
from backend.rooms.voice.roster import Roster
from backend.rooms.voice.tables import CallerRow


def calls_of(*people: str) -> Combinable:
    """The rooms whose call one of `people` is in, is admitted to, or asks to join."""
    return RoomRow.id.is_in(
        CallerRow.select(CallerRow.room).where(CallerRow.person.is_in([*people]))
    )


async def follow_roster(write: Write, hook: RoomChanged) -> None:
    """Keeps the index up to date, and tells the room's sockets."""
    if not hook.old or _terms(hook.old) == _terms(hook.new):
        return
    room, before, after = hook.new.room.id, hook.old.roster.people, hook.new.roster.people
    for person in before - after:
        await CallerRow.delete().where(CallerRow.room == room, CallerRow.person == person)
    for person in after - before:
        await CallerRow.insert(CallerRow(room=room, person=person))
    write.broadcast(room_topic(room), hook.new.call)


def _terms(record: Record) -> tuple[Roster, bool]:
    return record.roster, record.room.chat_open
