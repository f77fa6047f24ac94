from piccolo.columns import DoublePrecision, Integer, Text
from piccolo.table import Table


class SeekRow(Table, tablename="seek"):
    """`terms` is a `Seek`, in JSON. Equal terms have equal text."""

    person = Text(primary_key=True)
    socket = Text()
    terms = Text()
    rating = Integer()
    since = DoublePrecision()
    node = Text()
