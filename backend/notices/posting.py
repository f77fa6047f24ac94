"""Making notices, in the transaction of the change that they tell of."""

from backend.codes import new_id
from backend.database.conf import DB
from backend.notices import occasions
from backend.notices.tables import NoticeRow
from backend.push import outbox
from backend.rooms.record import Record

_LOOKING = "SELECT person FROM visit WHERE room = ? AND person IN (?, ?) AND looking"


async def post(old: Record | None, new: Record, now: float) -> set[str]:
    """Gives those whose notices may have changed."""
    told, room = occasions.between(old, new, now), new.room.id
    if not told:
        return set()
    looking = await DB.run(_LOOKING, room, new.room.host.id, new.opponent)
    # One who is looking has no notice to clear, so a move that both see costs only that read.
    elsewhere = told.keys() - {row["person"] for row in looking}
    for person in elsewhere:
        await NoticeRow.delete().where(NoticeRow.person == person, NoticeRow.room == room)
        if kind := told[person]:
            (other,) = set(new.people) - {person}
            notice = NoticeRow(
                id=new_id(), person=person, room=room, kind=kind, other=other, at=now
            )
            await NoticeRow.insert(notice)
            await outbox.add(notice.id, person, now, occasions.useful_until(new, now))
    return elsewhere
