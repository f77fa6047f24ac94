from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import Row
from backend.wire.notices import Subject


class NoticeRow(Row, tablename="notice"):
    """A person has at most one for each room and subject, and one for the daily puzzle.

    They also have one for each friend who is looking for a game. Its pushes go with it.
    """

    id = Text(primary_key=True)
    person = Text()
    room = Text(null=True, default=None)
    kind = Text()
    other = ForeignKey(PersonRow, null=True)
    at = DoublePrecision()
    read = Boolean()
    subject = Text(default=Subject.GAME.value)
    offer = Text(null=True, default=None)
    result = Text(null=True, default=None)
    reason = Text(null=True, default=None)
    point = Text(null=True, default=None)
    refund = Integer(null=True, default=None)


class PreferenceRow(Row, tablename="preference"):
    """`body` is a `NoticePreferences`, in JSON."""

    person = Text(primary_key=True)
    body = Text()


class DailyReminderRow(Row, tablename="alarm"):
    """When the daily puzzle is next announced. `last_day` is a date's ordinal.

    Switched off, it has no zone and no time, but keeps that day.
    """

    person = Text(primary_key=True)
    zone = Text(null=True, default=None)
    due_at = DoublePrecision(null=True, default=None)
    last_day = Integer()


class SeekAlertRow(Row, tablename="seek_alert"):
    """Those whose preferences have `friend_seeking`, so that a query can find them."""

    person = Text(primary_key=True)
