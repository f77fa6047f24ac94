"""Making notices, in the transaction of the change that they tell of."""

from backend.codes import new_id
from backend.notices import occasions
from backend.notices.tables import NoticeRow
from backend.push import outbox
from backend.rooms.record import Record
from backend.rooms.tables import VisitRow


async def post(old: Record | None, new: Record, now: float) -> None:
    told, room = occasions.between(old, new, now), new.room.id
    if not told:
        return
    looking = await VisitRow.select(VisitRow.person).where(
        VisitRow.person.is_in(list(told)), VisitRow.room == room, VisitRow.looking.eq(True)
    )
    # One who is looking has no notice to clear, so a move that both see costs only that read.
    for person in told.keys() - {row["person"] for row in looking}:
        await NoticeRow.delete().where(NoticeRow.person == person, NoticeRow.room == room)
        if kind := told[person]:
            (other,) = set(new.people) - {person}
            notice = NoticeRow(
                id=new_id(), person=person, room=room, kind=kind, other=other, at=now
            )
            await NoticeRow.insert(notice)
            await outbox.add(notice.id, person, now, occasions.useful_until(new, now))
