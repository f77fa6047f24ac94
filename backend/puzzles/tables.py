from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Integer, Text
from piccolo.table import Table

from backend.accounts.tables import PersonRow


class PuzzleRow(Table, tablename="puzzle"):
    """`body` is a `Puzzle`, in JSON. `themes` has a space on each side of each theme."""

    id = Text(primary_key=True)
    author = ForeignKey(PersonRow)
    title = Text()
    at = DoublePrecision()
    body = Text()
    rating = Integer()
    themes = Text()
    score = Integer()
    solves = Integer()


class ResponseRow(Table, tablename="response"):
    """The key is `puzzle` and `person` together. It is deleted with its puzzle."""

    puzzle = Text(primary_key=True)
    person = Text()
    vote = Integer()
    solved = Boolean()


class AttemptRow(Table, tablename="attempt"):
    """A first try at a shipped puzzle. The key is `person` and `number`, which counts from 1."""

    person = Text(primary_key=True)
    number = Integer()
    puzzle = Text()
    solved = Boolean()
    rating = Integer()
    at = DoublePrecision()
