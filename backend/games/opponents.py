"""Whom to suggest for another game."""

from backend.accounts.tables import PersonRow
from backend.games import archive
from backend.relations.ignoring import kept_apart
from backend.wire.accounts import Person


async def suggested_to(person: str) -> list[Person]:
    """Their recent opponents, but for those whom they could not challenge."""
    if not (recent := await archive.recent_opponents(person)):
        return []
    rows = PersonRow.select(PersonRow.id, PersonRow.banned)
    rows = rows.where(PersonRow.id.is_in([other.id for other in recent]))
    barred = {row["id"] for row in await rows if row["banned"]} | await kept_apart(person)
    return [other for other in recent if other.id not in barred]
