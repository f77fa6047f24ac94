from piccolo.columns import DoublePrecision, Integer, Text

from backend.database.rows import CompositeKeyRow, Row


class NodeRow(Row, tablename="node"):
    """A node that is running, or has not yet been declared dead.

    On PostgreSQL it has its latest heartbeat, and how far its system's clock was then ahead.
    """

    id = Text(primary_key=True)
    since = DoublePrecision()
    beat_at = DoublePrecision(null=True, default=None)
    clock_lead = DoublePrecision()


class OutageRow(Row, tablename="outage"):
    id = Text(primary_key=True)
    node = Text(null=True, default=None)
    down = DoublePrecision()
    up = DoublePrecision()
    grace = DoublePrecision()


class HeartbeatRow(Row, tablename="pulse"):
    """One row: when the site was last known to be up."""

    id = Integer(primary_key=True)
    at = DoublePrecision()


class BacklogRow(CompositeKeyRow, tablename="backlog", key=("person", "position")):
    """One batch of a `Chore`, which `node` is to do. `items` is a list of strings, in JSON."""

    person = Text()
    position = Integer()
    chore = Text()
    items = Text()
    node = Text()
