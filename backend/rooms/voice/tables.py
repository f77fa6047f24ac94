from piccolo.columns import Text

from backend.database.rows import CompositeKeyRow


class CallerRow(CompositeKeyRow, tablename="caller", key=("room", "person")):
    """Drawn from a room's record, to find the calls that name a person."""

    room = Text()
    person = Text()
