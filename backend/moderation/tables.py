from piccolo.columns import DoublePrecision, ForeignKey, Text
from piccolo.table import Table

from backend.accounts.tables import PersonRow


class IgnoringRow(Table, tablename="ignoring"):
    """The key is `person` and `other` together."""

    person = Text(primary_key=True)
    other = ForeignKey(PersonRow)
    distance = Text()


class ReportRow(Table, tablename="report"):
    """`chat` is a copy of the evidence, in JSON."""

    id = Text(primary_key=True)
    at = DoublePrecision()
    reporter = ForeignKey(PersonRow)
    accused = ForeignKey(PersonRow)
    offence = Text()
    note = Text()
    chat = Text()
