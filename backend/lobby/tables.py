from piccolo.columns import DoublePrecision, Integer, Text

from backend.database.rows import Row


class SeekRow(Row, tablename="seek"):
    """`terms` is a `Seek`, in JSON. Equal terms have equal text."""

    person = Text(primary_key=True)
    socket = Text()
    terms = Text()
    rating = Integer()
    since = DoublePrecision()
    node = Text()


class PresenceRow(Row, tablename="presence"):
    """An open home socket."""

    socket = Text(primary_key=True)
    person = Text()
    node = Text()
