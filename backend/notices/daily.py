"""The notice of the daily puzzle, for those who have asked for it."""

from backend.bus import Stale, home_topic
from backend.codes import new_id
from backend.node import Node, Write
from backend.notices import inbox, mornings
from backend.notices.tables import AlarmRow, NoticeRow
from backend.push import outbox
from backend.wire.notices import NoticeKind

# A whole country's morning comes at once, and no move should wait for all of it.
BATCH = 200


async def announce(node: Node) -> None:
    due = AlarmRow.select(AlarmRow.person).where(AlarmRow.due_at <= node.now())
    for row in await due.order_by(AlarmRow.due_at).limit(BATCH):
        await node.write(_ring, row["person"])


async def dismiss(write: Write, person: str) -> None:
    """They have done today's puzzle, and so need no notice of it."""
    await inbox.clear_daily(write, person)
    alarm = await AlarmRow.objects().where(AlarmRow.person == person).first()
    if alarm and alarm.zone:
        await _take_day(person, alarm.zone, write.now)


async def _ring(write: Write, person: str) -> None:
    now, theirs = write.now, AlarmRow.person == person
    alarm = await AlarmRow.objects().where(theirs, AlarmRow.due_at <= now).first()
    if not alarm or not (zone := alarm.zone):
        return
    await AlarmRow.update(due_at=mornings.next_announcement(now, zone)).where(
        theirs, AlarmRow.zone == zone
    )
    # A server that was down all morning leaves that day out.
    if mornings.is_morning(now, zone) and await _take_day(person, zone, now):
        await inbox.clear_daily(write, person)
        notice = NoticeRow(id=new_id(), person=person, kind=NoticeKind.DAILY_PUZZLE, at=now)
        await NoticeRow.insert(notice)
        await outbox.add(notice.id, person, now, mornings.next_midnight(now, zone))
        write.tell(home_topic(person), Stale())


async def _take_day(person: str, zone: str, now: float) -> bool:
    """True once for each date, whichever node asks and however the zone changes."""
    day = mornings.day_at(now, zone).toordinal()
    taken = AlarmRow.update(last_day=day).where(AlarmRow.person == person, AlarmRow.last_day < day)
    return bool(await taken.returning(AlarmRow.last_day))
