from piccolo.columns import Integer, Text
from piccolo.table import Table


class ProgressRow(Table, tablename="quest_progress"):
    """`body` is a `Progress`, in JSON. `seq` counts its changes."""

    person = Text(primary_key=True)
    seq = Integer()
    body = Text()


class PracticeRow(ProgressRow, tablename="practice"):
    """`body` is a `Practice`."""
