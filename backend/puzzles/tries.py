"""The puzzle rating: an account's first try at each shipped puzzle counts as a game against it."""

import msgspec

from backend.cluster import backlog
from backend.cluster.node import ConflictError, Node, Write
from backend.errors import RefusedError, require
from backend.puzzles import solver
from backend.puzzles.tables import AttemptRow
from backend.wire.accounts import Me
from backend.wire.elo import Rating
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import RatedTry, Try
from puzzles.collection import shipped
from puzzles.puzzle import Puzzle

ERASE = backlog.deletion("attempt", "person", key="number")


async def count(node: Node, me: Me, sent: Try) -> None:
    """A later try changes nothing, so the same one may be sent again."""
    require(not me.guest, ErrorCode.ACCOUNT_NEEDED)
    if not (puzzle := shipped().by_id.get(sent.puzzle)):
        raise RefusedError(ErrorCode.NO_SUCH_PUZZLE)
    if not await _has_tried(me.id, puzzle):
        await node.write(_add, me.id, puzzle, await solver.is_solved(me.id, puzzle, sent.moves))


async def rating_of(person: str) -> Rating:
    row = await (
        AttemptRow.select(AttemptRow.rating, AttemptRow.number)
        .where(AttemptRow.person == person)
        .order_by(AttemptRow.number, ascending=False)
        .first()
    )
    return Rating(row["rating"], row["number"]) if row else Rating()


async def made_by(person: str, after: int = 0) -> tuple[RatedTry, ...]:
    """In order, leaving out the first `after` of them."""
    rows = AttemptRow.select().where(AttemptRow.person == person, AttemptRow.number > after)
    return msgspec.convert(await rows.order_by(AttemptRow.number), tuple[RatedTry, ...])


async def erase(write: Write, person: str) -> None:
    await backlog.add(write, ERASE, person)


async def _has_tried(person: str, puzzle: Puzzle) -> bool:
    return bool(
        await AttemptRow.exists().where(AttemptRow.person == person, AttemptRow.puzzle == puzzle.id)
    )


async def _add(write: Write, person: str, puzzle: Puzzle, solved: bool) -> None:
    if await _has_tried(person, puzzle):
        return
    new = (await rating_of(person)).after(solved, Rating(puzzle.rating))
    row = AttemptRow(
        person=person,
        number=new.games,
        puzzle=puzzle.id,
        solved=solved,
        rating=new.points,
        at=write.now,
    )
    # The number is taken if another try has come between.
    if not await AttemptRow.insert(row).on_conflict(action="DO NOTHING"):
        raise ConflictError
