from piccolo.columns import ForeignKey, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class IgnoringRow(CompositeKeyRow, tablename="ignoring", key=("person", "other")):
    """A mute or a block."""

    person = Text()
    other = ForeignKey(PersonRow, null=False)
    distance = Text()


class NoStrangersRow(Row, tablename="no_strangers"):
    """The person takes chat and voice only from those whom they follow."""

    person = Text(primary_key=True)
