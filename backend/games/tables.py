from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class GameRow(Row, tablename="game"):
    """A short rated game has a `fingerprint` of its players and moves.

    A game is `explored` once the opening explorer has counted it.
    """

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
    explored = Boolean()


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
    """There is none until a game at that pace has counted.

    Those who lost to this person before `refunded_until` have been refunded.
    """

    person = ForeignKey(PersonRow, null=False)
    pace = Text()
    points = Integer()
    games = Integer()
    established = Boolean()
    day = Integer()
    day_start = Integer()
    refunded_until = DoublePrecision()


class OpponentRow(CompositeKeyRow, tablename="opponent", key=("person", "pace", "other")):
    """Someone whom `person` met in a full rated game while their rating was provisional."""

    person = Text()
    pace = Text()
    other = Text()
    met_at = DoublePrecision()
    counted_at = DoublePrecision(null=True, default=None)
