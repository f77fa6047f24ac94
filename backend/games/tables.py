from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class GameRow(Row, tablename="game"):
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
    opening = Text(default="free")
    opening_stones = Integer()


class GamePlayerRow(CompositeKeyRow, tablename="part", key=("game", "side")):
    """One player's part in a game."""

    game = Text()
    side = Text()
    person = ForeignKey(PersonRow, null=False)
    pace = Text()
    rating = Integer(null=True, default=None)
    rating_change = Integer(null=True, default=None)
    ended_at = DoublePrecision()


class RatingRow(CompositeKeyRow, tablename="rating", key=("person", "pace")):
    """There is none until a game at that pace has counted."""

    person = ForeignKey(PersonRow, null=False)
    pace = Text()
    points = Integer()
    games = Integer()
