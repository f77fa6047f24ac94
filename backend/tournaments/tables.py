from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class TournamentRow(Row, tablename="tournament"):
    """`record` is the tournament. The other columns are drawn from it, to search by."""

    id = Text(primary_key=True)
    organiser = ForeignKey(PersonRow, null=True)
    status = Text()
    listed = Boolean()
    at = DoublePrecision()
    due_at = DoublePrecision(null=True, default=None)
    record = Text()


class EntryRow(CompositeKeyRow, tablename="entry", key=("tournament", "person")):
    """`seq` is the tournament's when this last changed. `place` is the final rank."""

    tournament = Text()
    person = ForeignKey(PersonRow, null=False)
    seq = Integer()
    place = Integer(null=True, default=None)
    record = Text()


class PairingRow(Row, tablename="pairing"):
    """It outlives its room."""

    room = Text(primary_key=True)
    tournament = ForeignKey(TournamentRow, null=False)
    round = Integer()
    number = Integer()
    x = ForeignKey(PersonRow, null=False)
    o = ForeignKey(PersonRow, null=False)
    record = Text()
