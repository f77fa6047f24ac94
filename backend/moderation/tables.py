from piccolo.columns import DoublePrecision, ForeignKey, Text
from piccolo.table import Table

from backend.accounts.tables import PersonRow


class IgnoringRow(Table, tablename="ignoring"):
    """The key is `person` and `other` together."""

    person = Text(primary_key=True)
    other = ForeignKey(PersonRow)
    distance = Text()


class ReportRow(Table, tablename="report"):
    """`chat`, in JSON, and the `title` of the `puzzle` are copies of the evidence."""

    id = Text(primary_key=True)
    at = DoublePrecision()
    reporter = ForeignKey(PersonRow)
    accused = ForeignKey(PersonRow)
    offence = Text()
    note = Text()
    chat = Text()
    puzzle = Text(null=True, default=None)
    title = Text(null=True, default=None)
