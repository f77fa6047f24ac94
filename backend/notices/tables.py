from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Text
from piccolo.table import Table

from backend.accounts.tables import PersonRow


class NoticeRow(Table, tablename="notice"):
    """A person has at most one for each room. Its unsent pushes are deleted with it."""

    id = Text(primary_key=True)
    person = Text()
    room = Text()
    kind = Text()
    other = ForeignKey(PersonRow)
    at = DoublePrecision()
    read = Boolean()


class PreferenceRow(Table, tablename="preference"):
    """`body` is a `NoticePreferences`, in JSON."""

    person = Text(primary_key=True)
    body = Text()
