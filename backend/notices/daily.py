"""The notice of the daily puzzle, for those who have asked for it."""

from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.notices import inbox, mornings
from backend.notices.push import outbox
from backend.notices.tables import DailyReminderRow, NoticeRow
from backend.wire.notices import NoticeKind

# A whole country's morning comes at once, and no move should wait for all of it.
BATCH = 200


async def announce(node: Node) -> None:
    due = DailyReminderRow.select(DailyReminderRow.person).where(
        DailyReminderRow.due_at <= node.now()
    )
    for row in await due.order_by(DailyReminderRow.due_at).limit(BATCH):
        await node.write(_ring, row["person"])


async def dismiss(write: Write, person: str) -> None:
    """They have done today's puzzle, and so need no notice of it."""
    await inbox.clear_daily(write, person)
    alarm = await DailyReminderRow.objects().where(DailyReminderRow.person == person).first()
    if alarm and alarm.zone:
        await _take_day(person, alarm.zone, write.now)


async def _ring(write: Write, person: str) -> None:
    now, theirs = write.now, DailyReminderRow.person == person
    alarm = await DailyReminderRow.objects().where(theirs, DailyReminderRow.due_at <= now).first()
    if not alarm or not (zone := alarm.zone):
        return
    await DailyReminderRow.update(due_at=mornings.next_announcement(now, zone)).where(
        theirs, DailyReminderRow.zone == zone
    )
    # A server that was down all morning leaves that day out.
    if mornings.is_morning(now, zone) and await _take_day(person, zone, now):
        await inbox.clear_daily(write, person)
        notice = NoticeRow(id=new_id(), person=person, kind=NoticeKind.DAILY_PUZZLE, at=now)
        await NoticeRow.insert(notice)
        await outbox.add(notice.id, person, now, mornings.next_midnight(now, zone))
        write.broadcast(home_topic(person), Stale())


async def _take_day(person: str, zone: str, now: float) -> bool:
    """True once for each date, whichever node asks and however the zone changes."""
    day = mornings.day_at(now, zone).toordinal()
    taken = DailyReminderRow.update(last_day=day).where(
        DailyReminderRow.person == person, DailyReminderRow.last_day < day
    )
    return bool(await taken.returning(DailyReminderRow.last_day))
