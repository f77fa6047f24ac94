from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class RoomRow(Row, tablename="room"):
    """`record` is the room. The other columns are drawn from it, to search by.

    `deadline` is when the room next changes by itself, in any way.
    """

    id = Text(primary_key=True)
    seq = Integer()
    code = Text()
    status = Text()
    host = Text()
    opponent = Text(null=True, default=None)
    listed = Boolean()
    deadline = DoublePrecision(null=True, default=None)
    changed_at = DoublePrecision()
    record = Text()
    to_move = Text(null=True, default=None)


class EventRow(CompositeKeyRow, tablename="event", key=("room", "seq")):
    room = Text()
    seq = Integer()
    at = DoublePrecision()
    body = Text()


class MessageRow(CompositeKeyRow, tablename="message", key=("room", "seq")):
    room = Text()
    seq = Integer()
    at = DoublePrecision()
    author = ForeignKey(PersonRow, null=False)
    id = Text()
    by_player = Boolean()
    readers = Text()
    text = Text(null=True, default=None)
    phrase = Text(null=True, default=None)


class VisitRow(Row, tablename="visit"):
    """An open socket."""

    socket = Text(primary_key=True)
    room = Text()
    person = ForeignKey(PersonRow, null=True)
    since = DoublePrecision()
    looking = Boolean()
    node = Text()
