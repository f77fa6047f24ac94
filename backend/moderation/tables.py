from piccolo.columns import DoublePrecision, ForeignKey, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import Row


class ReportRow(Row, tablename="report"):
    """`chat`, in JSON, and the `title` of the `puzzle` are copies of the evidence."""

    id = Text(primary_key=True)
    at = DoublePrecision()
    reporter = ForeignKey(PersonRow, null=False)
    accused = ForeignKey(PersonRow, null=False)
    offence = Text()
    note = Text()
    chat = Text()
    puzzle = Text(null=True, default=None)
    title = Text(null=True, default=None)
