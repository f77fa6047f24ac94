from typing import Any

from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, On, PersonalData
from backend.cluster.node import Write
from backend.puzzles import catalogue, listings, publishing, routes, tries, votes
from backend.puzzles.tables import AttemptRow, PuzzleRow, PuzzleVoteRow
from backend.wire.puzzles import PuzzleData

_TABLES = [PuzzleRow, PuzzleVoteRow, AttemptRow]


async def _export(person: str) -> dict[str, Any]:
    made = await votes.made_by(person)
    data = PuzzleData(
        published=await catalogue.made_by(person),
        votes={row.puzzle: row.vote for row in made if row.vote},
        solved=tuple(row.puzzle for row in made if row.solved),
        tries=await tries.made_by(person),
    )
    return {"puzzles": data}


async def _erase(write: Write, person: str) -> None:
    await publishing.erase(write, person)
    await votes.erase(write, person)
    await tries.erase(write, person)


PUZZLES = Feature(
    routers=[routes.router],
    chores=[publishing.ERASE, votes.ERASE, tries.ERASE],
    subscriptions=[On(PersonDeactivated, listings.hide_author)],
    personal_data=PersonalData(_TABLES, _TABLES, _export, _erase),
)
