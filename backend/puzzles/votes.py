"""Votes and solves: one of each for a person and a community puzzle, and none for its author."""

from collections.abc import Sequence

from backend.cluster import backlog
from backend.cluster.feature import Chore
from backend.cluster.node import ConflictError, Node, Write
from backend.errors import require
from backend.puzzles import catalogue, listings, solver
from backend.puzzles.tables import PuzzleRow, PuzzleVoteRow
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import CommunityPuzzle


async def vote(_: Write, person: str, puzzle: str, vote: int) -> CommunityPuzzle:
    seen = await catalogue.with_id(puzzle, person)
    require(seen.author.id != person, ErrorCode.NOT_YOURSELF)
    return await _swap(person, seen, vote, solved=seen.solved)


async def solve(node: Node, person: str, puzzle: str, moves: Sequence[str]) -> CommunityPuzzle:
    seen = await catalogue.with_id(puzzle, person)
    if seen.solved or seen.author.id == person:
        return seen
    require(await solver.is_solved(person, seen.puzzle, moves), ErrorCode.NOT_SOLVED)
    return await node.write(_count_solve, person, puzzle)


async def made_by(person: str) -> list[PuzzleVoteRow]:
    rows = PuzzleVoteRow.objects().where(PuzzleVoteRow.person == person)
    return await rows.order_by(PuzzleVoteRow.puzzle)


async def erase(write: Write, person: str) -> None:
    rows = await PuzzleVoteRow.select(PuzzleVoteRow.puzzle).where(PuzzleVoteRow.person == person)
    await backlog.add(write, ERASE, person, [row["puzzle"] for row in rows])


async def _take_back(_: Write, person: str, puzzles: Sequence[str]) -> None:
    """Their votes are taken back. A count of solves names no one, and stays."""
    rows = PuzzleVoteRow.delete().where(
        PuzzleVoteRow.person == person, PuzzleVoteRow.puzzle.is_in([*puzzles])
    )
    for row in await rows.returning(PuzzleVoteRow.puzzle, PuzzleVoteRow.vote):
        if row["vote"]:
            await _add_to_counts(row["puzzle"], score=-row["vote"], solves=0)


ERASE = Chore("take back votes", _take_back, at_once=25)


async def _count_solve(_: Write, person: str, puzzle: str) -> CommunityPuzzle:
    seen = await catalogue.with_id(puzzle, person)
    return await _swap(person, seen, seen.vote, solved=True)


async def _swap(person: str, seen: CommunityPuzzle, vote: int, *, solved: bool) -> CommunityPuzzle:
    puzzle = seen.puzzle.id
    if not await _add_to_counts(puzzle, score=vote - seen.vote, solves=solved - seen.solved):
        raise ConflictError
    blank = PuzzleVoteRow(puzzle=puzzle, person=person)
    await PuzzleVoteRow.insert(blank).on_conflict(action="DO NOTHING")
    if not await (
        PuzzleVoteRow.update(vote=vote, solved=solved)
        .where(PuzzleVoteRow.puzzle == puzzle, PuzzleVoteRow.person == person)
        .where(PuzzleVoteRow.vote == seen.vote, PuzzleVoteRow.solved.eq(seen.solved))
        .returning(PuzzleVoteRow.vote)
    ):
        raise ConflictError
    return await catalogue.with_id(puzzle, person)


async def _add_to_counts(puzzle: str, *, score: int, solves: int) -> bool:
    change = PuzzleRow.update(score=PuzzleRow.score + score, solves=PuzzleRow.solves + solves)
    rows = await change.where(PuzzleRow.id == puzzle).returning(PuzzleRow.score, PuzzleRow.solves)
    for counts in rows:
        await listings.set_counts(puzzle, **counts)
    return bool(rows)
