from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import Row


class ReportRow(Row, tablename="report"):
    """`chat`, in JSON, and the `title` of the `puzzle` are copies of the evidence.

    Until the `game` is over it is only in its `room`.
    """

    id = Text(primary_key=True)
    at = DoublePrecision()
    reporter = ForeignKey(PersonRow, null=False)
    accused = ForeignKey(PersonRow, null=False)
    offence = Text()
    note = Text()
    chat = Text()
    puzzle = Text(null=True, default=None)
    title = Text(null=True, default=None)
    game = Text(null=True, default=None)
    room = Text(null=True, default=None)


class LogRow(Row, tablename="moderation_log"):
    """A `wire.sanctions.LogEntry`. It is `unseen` until the person has said that they read it."""

    id = Text(primary_key=True)
    at = DoublePrecision()
    action = Text()
    moderator = ForeignKey(PersonRow)
    person = ForeignKey(PersonRow)
    offence = Text(null=True, default=None)
    note = Text()
    until = DoublePrecision(null=True, default=None)
    detail = Text()
    name = Text()
    game = Text(null=True, default=None)
    unseen = Boolean()
    lifted = Boolean()


class MaintenanceRow(Row, tablename="maintenance"):
    """There is at most one."""

    id = Integer(primary_key=True)
    starts_at = DoublePrecision()
    seconds = Integer()
    text = Text()
