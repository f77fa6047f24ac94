from piccolo.columns import Text
from piccolo.table import Table


class CallerRow(Table, tablename="caller"):
    """Drawn from a room's record, to find the calls that name a person. Both make the key."""

    room = Text(primary_key=True)
    person = Text()
