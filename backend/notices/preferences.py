"""What each person wants pushed, when, and in what language."""

import msgspec

from backend.cluster.node import Write
from backend.errors import require
from backend.notices import mornings, quiet_hours
from backend.notices.languages import is_language
from backend.notices.push.tables import PushRow
from backend.notices.tables import DailyReminderRow, NoticeRow, PreferenceRow, SeekAlertRow
from backend.wire.errors import ErrorCode
from backend.wire.notices import NoticePreferences


async def preferences_of(person: str) -> NoticePreferences:
    row = await PreferenceRow.objects().where(PreferenceRow.person == person).first()
    return msgspec.json.decode(row.body, type=NoticePreferences) if row else NoticePreferences()


async def save(write: Write, person: str, wish: NoticePreferences) -> None:
    require(not wish.quiet or quiet_hours.is_valid(wish.quiet), ErrorCode.BAD_PREFERENCES)
    require(wish.language is None or is_language(wish.language), ErrorCode.BAD_PREFERENCES)
    needs_zone = wish.daily_puzzle or wish.zone is not None
    require(not needs_zone or quiet_hours.is_zone(wish.zone), ErrorCode.BAD_PREFERENCES)
    await _set_alarm(person, wish.zone if wish.daily_puzzle else None, write.now)
    await PreferenceRow.delete().where(PreferenceRow.person == person)
    await PreferenceRow.insert(
        PreferenceRow(person=person, body=msgspec.json.encode(wish).decode())
    )
    await SeekAlertRow.delete().where(SeekAlertRow.person == person)
    if wish.friend_seeking:
        await SeekAlertRow.insert(SeekAlertRow(person=person))
    # What the old quiet hours were holding back is judged again by the new ones.
    theirs = NoticeRow.select(NoticeRow.id).where(NoticeRow.person == person)
    await PushRow.update(due_at=write.now).where(
        PushRow.notice.is_in(theirs), PushRow.attempts == 0
    )


async def erase(person: str) -> None:
    await PreferenceRow.delete().where(PreferenceRow.person == person)
    await DailyReminderRow.delete().where(DailyReminderRow.person == person)
    await SeekAlertRow.delete().where(SeekAlertRow.person == person)


async def _set_alarm(person: str, zone: str | None, now: float) -> None:
    theirs = DailyReminderRow.person == person
    if not zone:
        await DailyReminderRow.update(zone=None, due_at=None).where(theirs)
    # One that stays as it is may be about to ring.
    elif not await DailyReminderRow.exists().where(theirs, DailyReminderRow.zone == zone):
        await DailyReminderRow.insert(DailyReminderRow(person=person)).on_conflict(
            action="DO NOTHING"
        )
        await DailyReminderRow.update(
            zone=zone, due_at=mornings.next_announcement(now, zone)
        ).where(theirs)
