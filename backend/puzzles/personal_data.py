"""All that one person has to do with puzzles."""

from backend.puzzles import catalogue, publishing, responses, tries
from backend.wire.puzzles import PuzzleData


async def export(person: str) -> PuzzleData:
    made = await responses.made_by(person)
    return PuzzleData(
        published=await catalogue.made_by(person),
        votes={row.puzzle: row.vote for row in made if row.vote},
        solved=tuple(row.puzzle for row in made if row.solved),
        tries=await tries.made_by(person),
    )


async def erase(person: str) -> None:
    await publishing.erase(person)
    await responses.erase(person)
    await tries.erase(person)
