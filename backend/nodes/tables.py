from piccolo.columns import DoublePrecision, Integer, Text
from piccolo.table import Table


class NodeRow(Table, tablename="node"):
    """A node that is running, or has not yet been missed."""

    id = Text(primary_key=True)
    since = DoublePrecision()


class PulseRow(Table, tablename="pulse"):
    """One row: when the site was last known to be up."""

    id = Integer(primary_key=True)
    at = DoublePrecision()
