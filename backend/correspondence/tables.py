from piccolo.columns import DoublePrecision, Text
from piccolo.table import Table


class PlanRow(Table, tablename="plan"):
    """Apart from the room's record, so that changing it makes no event for the opponent to see.

    Only the player who waits can have one. `body` is a `Plan`, in JSON.
    """

    room = Text(primary_key=True)
    person = Text()
    body = Text()


class VacationRow(Table, tablename="vacation"):
    """A person has many, though Piccolo wants a key."""

    person = Text(primary_key=True)
    since = DoublePrecision()
    until = DoublePrecision()
