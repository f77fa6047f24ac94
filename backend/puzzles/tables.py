from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class PuzzleRow(Row, tablename="puzzle"):
    """`body` is a `Puzzle`, in JSON. `themes` has a space on each side of each theme."""

    id = Text(primary_key=True)
    author = ForeignKey(PersonRow, null=False)
    title = Text()
    at = DoublePrecision()
    body = Text()
    rating = Integer()
    themes = Text()
    score = Integer()
    solves = Integer()


class PuzzleListingRow(CompositeKeyRow, tablename="puzzle_listing", key=("puzzle", "theme")):
    """A copy of what a puzzle is sorted by, under each of its themes and under the empty one."""

    puzzle = Text()
    theme = Text()
    at = DoublePrecision()
    rating = Integer()
    score = Integer()
    solves = Integer()


class PuzzleVoteRow(CompositeKeyRow, tablename="response", key=("puzzle", "person")):
    """One person's vote on a puzzle, and whether they solved it. It is deleted with its puzzle."""

    puzzle = Text()
    person = Text()
    vote = Integer()
    solved = Boolean()


class AttemptRow(CompositeKeyRow, tablename="attempt", key=("person", "number")):
    """A first try at a shipped puzzle. `number` counts from 1."""

    person = Text()
    number = Integer()
    puzzle = Text()
    solved = Boolean()
    rating = Integer()
    at = DoublePrecision()
