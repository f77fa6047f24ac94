"""An index of the community puzzles by theme, in each order. A banned author's are not in it."""

from piccolo.custom_types import Combinable

from backend.accounts.hooks import PersonDeactivated
from backend.cluster.node import Write
from backend.database.current import DB
from backend.puzzles.tables import PuzzleListingRow, PuzzleRow
from backend.wire.puzzles import Order
from puzzles.puzzle import Theme

_ANY_THEME = ""
# Of equals, the newest comes first.
_ORDERS = {
    Order.NEW: "at DESC",
    Order.BEST: "score DESC, solves DESC, at DESC",
    Order.EASIEST: "rating, at DESC",
    Order.HARDEST: "rating DESC, at DESC",
}
_ALL = "SELECT puzzle FROM puzzle_listing WHERE theme = ?"
_BY_AUTHOR = "SELECT id AS puzzle FROM puzzle WHERE author = ? AND themes LIKE ?"
_ADD = (
    "INSERT INTO puzzle_listing (puzzle, theme, at, rating, score, solves)"
    " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
)


async def find(
    order: Order, theme: Theme | None, author: str | None, *, skipped: int, most: int
) -> list[str]:
    """With an `author`, it gives theirs even if they are banned."""
    query, values = _ALL, [theme.value if theme else _ANY_THEME]
    if author:
        query, values = _BY_AUTHOR, [author, f"% {theme.value} %" if theme else "%"]
    query += f" ORDER BY {_ORDERS[order]}, puzzle DESC LIMIT ? OFFSET ?"
    return [row["puzzle"] for row in await DB.run(query, *values, most, skipped)]


async def add(which: Combinable) -> None:
    rows = [
        (row["id"], theme, row["at"], row["rating"], row["score"], row["solves"])
        for row in await PuzzleRow.select().where(which)
        for theme in (_ANY_THEME, *row["themes"].split())
    ]
    await DB.change_each(_ADD, rows)


async def set_counts(puzzle: str, *, score: int, solves: int) -> None:
    change = PuzzleListingRow.update(score=score, solves=solves)
    await change.where(PuzzleListingRow.puzzle == puzzle)


async def hide_author(_: Write, hook: PersonDeactivated) -> None:
    theirs = PuzzleRow.select(PuzzleRow.id).where(PuzzleRow.author == hook.person)
    await PuzzleListingRow.delete().where(PuzzleListingRow.puzzle.is_in(theirs))


async def show_author(author: str) -> None:
    await add(PuzzleRow.author == author)
