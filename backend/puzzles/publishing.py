"""Adding a community puzzle, and taking one away."""

import unicodedata
from collections.abc import Sequence

import msgspec

from backend.accounts import sessions
from backend.accounts.names import name_key
from backend.cluster import backlog
from backend.cluster.feature import Chore
from backend.cluster.node import Node, Write
from backend.errors import RefusedError, require
from backend.puzzles import catalogue, listings, solver
from backend.puzzles.hooks import PuzzleModerated
from backend.puzzles.tables import PuzzleRow
from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import TITLE_MAX, CommunityPuzzle, NewPuzzle
from engine import rules
from engine.rules import Board, Point
from puzzles.collection import shipped
from puzzles.identity import puzzle_id
from puzzles.puzzle import Puzzle

_FAULTS = {
    rules.UnsupportedSizeError: ErrorCode.BAD_SIZE,
    rules.InvalidPointError: ErrorCode.BAD_POINT,
    rules.OffBoardError: ErrorCode.OFF_BOARD,
    rules.OccupiedError: ErrorCode.POINT_TAKEN,
}


async def publish(node: Node, author: str, token: str, wish: NewPuzzle) -> CommunityPuzzle:
    title, board = _tidy_title(wish.title), _board(wish)
    name = puzzle_id(board)
    require(name not in shipped().by_id, ErrorCode.ALREADY_SHIPPED)
    require(not await PuzzleRow.exists().where(PuzzleRow.id == name), ErrorCode.ALREADY_PUBLISHED)
    return await node.write(_add, token, title, await solver.prove(author, board))


async def remove(write: Write, me: Me, puzzle: str, note: str) -> None:
    """An author who withdraws a puzzle does not get rid of the reports on it."""
    found = await catalogue.with_id(puzzle)
    own = found.author.id == me.id
    require(own or me.moderator, ErrorCode.MODERATOR_NEEDED)
    await PuzzleRow.delete().where(PuzzleRow.id == puzzle)
    if not own:
        await write.emit(PuzzleModerated(puzzle, found.title, found.author.id, me.id, note))


async def erase(write: Write, author: str) -> None:
    rows = await PuzzleRow.select(PuzzleRow.id).where(PuzzleRow.author == author)
    await backlog.add(write, ERASE, author, [row["id"] for row in rows])


async def _withdraw(_: Write, author: str, puzzles: Sequence[str]) -> None:
    await PuzzleRow.delete().where(PuzzleRow.author == author, PuzzleRow.id.is_in([*puzzles]))


# Each takes its votes and solves with it.
ERASE = Chore("withdraw puzzles", _withdraw, at_once=5)


async def _add(write: Write, token: str, title: str, puzzle: Puzzle) -> CommunityPuzzle:
    # The author may have been banned or deleted during the proof.
    author = (await sessions.holder_of(token)).id
    row = PuzzleRow(
        id=puzzle.id,
        author=author,
        title=title,
        at=write.now,
        body=msgspec.json.encode(puzzle).decode(),
        rating=puzzle.rating,
        themes=f" {' '.join(theme.value for theme in puzzle.themes)} ",
    )
    added = await PuzzleRow.insert(row).on_conflict(action="DO NOTHING")
    require(added, ErrorCode.ALREADY_PUBLISHED)
    await listings.add(PuzzleRow.id == puzzle.id)
    return await catalogue.with_id(puzzle.id)


def _tidy_title(typed: str) -> str:
    title = " ".join(typed.split())
    plain = all(unicodedata.category(letter) != "Cc" for letter in title)
    require(plain and len(title) <= TITLE_MAX and name_key(title), ErrorCode.BAD_TITLE)
    return title


def _board(wish: NewPuzzle) -> Board:
    try:
        x, o = (map(Point.parse, names) for names in (wish.x, wish.o))
        return Board.set_up(wish.size, x, o, wish.to_move)
    except rules.RuleError as error:
        raise RefusedError(_FAULTS[type(error)]) from None
