from piccolo.columns import Boolean, DoublePrecision, Integer, Text

from backend.database.rows import Row


class SeekRow(Row, tablename="seek"):
    """`terms` is a `Seek`, in JSON. Equal terms have equal text.

    A `lasting` one has `away_since` while its owner is offline, and is then offered to no one.
    """

    person = Text(primary_key=True)
    socket = Text()
    terms = Text()
    rating = Integer()
    since = DoublePrecision()
    node = Text()
    id = Text()
    provisional = Boolean()
    lasting = Boolean()
    away_since = DoublePrecision(null=True, default=None)


class PresenceRow(Row, tablename="presence"):
    """An open home socket."""

    socket = Text(primary_key=True)
    person = Text()
    node = Text()


class AudienceRow(Row, tablename="audience"):
    """How many look at the lobby through a node with no token."""

    node = Text(primary_key=True)
    nameless = Integer()


class ListingRow(Row, tablename="listing"):
    """An unfinished room, as the lobby searches for it. `since` is when it opened or began.

    Only a listed room that waits has `terms` and `open_until`, only a live game `played_until`,
    and only a listed game that can be watched `merit`.
    """

    room = Text(primary_key=True)
    host = Text()
    opponent = Text(null=True, default=None)
    since = DoublePrecision()
    live = Boolean()
    free = Boolean()
    terms = Text(null=True, default=None)
    open_until = DoublePrecision(null=True, default=None)
    played_until = DoublePrecision(null=True, default=None)
    merit = Integer(null=True, default=None)
