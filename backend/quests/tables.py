from piccolo.columns import Integer, Text

from backend.database.rows import Row


class ProgressRow(Row, tablename="quest_progress"):
    """`body` is a `Progress`, in JSON. `seq` counts its changes."""

    person = Text(primary_key=True)
    seq = Integer()
    body = Text()


class PracticeRow(ProgressRow, tablename="practice"):
    """`body` is a `Practice`."""
