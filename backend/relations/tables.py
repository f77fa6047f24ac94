from piccolo.columns import ForeignKey, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow


class IgnoringRow(CompositeKeyRow, tablename="ignoring", key=("person", "other")):
    """A mute or a block."""

    person = Text()
    other = ForeignKey(PersonRow, null=False)
    distance = Text()
