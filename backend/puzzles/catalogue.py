"""Finding community puzzles. Those of a banned author are hidden while the ban lasts."""

from collections.abc import Sequence
from typing import Any

import msgspec
from piccolo.query import Select

from backend.accounts import people
from backend.errors import require
from backend.puzzles import listings
from backend.puzzles.tables import PuzzleRow, PuzzleVoteRow
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import LAST_PAGE, CommunityPuzzle, Order, PuzzlePage
from puzzles.puzzle import Puzzle, Theme

PAGE = 12


async def with_id(puzzle: str, viewer: str | None = None) -> CommunityPuzzle:
    rows = await _shown().where(PuzzleRow.id == puzzle)
    require(rows, ErrorCode.NO_SUCH_PUZZLE)
    return (await _as_seen_by(viewer, rows))[0]


async def page_of(
    viewer: str | None, order: Order, theme: Theme | None, author: str | None, page: int
) -> PuzzlePage:
    require(1 <= page <= LAST_PAGE, ErrorCode.MALFORMED)
    ids = await listings.find(order, theme, author, skipped=(page - 1) * PAGE, most=PAGE + 1)
    rows = await _shown().where(PuzzleRow.id.is_in(ids)) if ids else []
    rows.sort(key=lambda row: ids.index(row["id"]))
    return PuzzlePage(await _as_seen_by(viewer, rows[:PAGE]), more=len(rows) > PAGE)


async def made_by(author: str) -> tuple[CommunityPuzzle, ...]:
    rows = await _shown().where(PuzzleRow.author == author).order_by(PuzzleRow.at)
    return await _as_seen_by(None, rows)


def _shown() -> Select[PuzzleRow]:
    """Asked whether `banned` is false, SQLite would go by that index, through everyone."""
    query = PuzzleRow.select(*PuzzleRow.all_columns(), *people.joined(PuzzleRow.author))
    return query.where(PuzzleRow.author._.banned.ne(True))


async def _as_seen_by(
    viewer: str | None, rows: Sequence[dict[str, Any]]
) -> tuple[CommunityPuzzle, ...]:
    responses = {}
    if viewer and rows:
        found = await PuzzleVoteRow.objects().where(
            PuzzleVoteRow.person == viewer, PuzzleVoteRow.puzzle.is_in([row["id"] for row in rows])
        )
        responses = {response.puzzle: response for response in found}
    return tuple(_puzzle(row, responses.get(row["id"], PuzzleVoteRow())) for row in rows)


def _puzzle(row: dict[str, Any], response: PuzzleVoteRow) -> CommunityPuzzle:
    return CommunityPuzzle(
        puzzle=msgspec.json.decode(row["body"], type=Puzzle),
        title=row["title"],
        author=people.person_in(row, "author"),
        at=row["at"],
        score=row["score"],
        solves=row["solves"],
        vote=response.vote,
        solved=response.solved,
    )
