"""Whom to suggest for another game."""

from backend.database.current import DB
from backend.games import archive
from backend.relations.ignoring import kept_apart
from backend.wire.accounts import Person


async def suggested_to(person: str) -> list[Person]:
    """Their recent opponents, but for those whom they could not challenge."""
    if not (recent := await archive.recent_opponents(person)):
        return []
    ids = [other.id for other in recent]
    banned = f"SELECT id FROM person WHERE id IN ({', '.join('?' * len(ids))}) AND banned"
    barred = {row["id"] for row in await DB.run(banned, *ids)} | await kept_apart(person)
    return [other for other in recent if other.id not in barred]
