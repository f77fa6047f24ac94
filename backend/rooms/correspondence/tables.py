from piccolo.columns import DoublePrecision, Text

from backend.database.rows import CompositeKeyRow, Row


class PlanRow(Row, tablename="plan"):
    """Apart from the room's record, so that changing it makes no event for the opponent to see.

    Only the player who waits can have one. `body` is a `Plan`, in JSON.
    """

    room = Text(primary_key=True)
    person = Text()
    body = Text()


class VacationRow(CompositeKeyRow, tablename="vacation", key=()):
    person = Text()
    since = DoublePrecision()
    until = DoublePrecision()
