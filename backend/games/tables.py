"""Piccolo wants a key of one column, so a key of two is declared here by its first."""

from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text
from piccolo.table import Table

from backend.accounts.tables import PersonRow


class GameRow(Table, tablename="game"):
    """A short rated game has a `fingerprint` of its players and moves."""

    id = Text(primary_key=True)
    size = Integer()
    rated = Boolean()
    clock = Text()
    moves = Text()
    result = Text()
    reason = Text()
    ended_at = DoublePrecision()
    fingerprint = Text(null=True, default=None)


class PartRow(Table, tablename="part"):
    """One player's part in a game."""

    game = Text(primary_key=True)
    side = Text()
    person = ForeignKey(PersonRow)
    pace = Text()
    rating = Integer(null=True, default=None)
    rating_change = Integer(null=True, default=None)
    ended_at = DoublePrecision()


class RatingRow(Table, tablename="rating"):
    """There is none until a game at that pace has counted."""

    person = ForeignKey(PersonRow, primary_key=True)
    pace = Text()
    points = Integer()
    games = Integer()
