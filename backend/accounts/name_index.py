"""The index in which people are found by a part of their name."""

from backend.accounts.names import name_key
from backend.database.current import DB
from backend.database.search_keys import search_key, search_keys
from backend.wire.accounts import Person

_LAST_CHARACTER = "\U0010ffff"
# The subqueries leave the planner no way but along the index, where it stops at the limit.
_STARTING = (
    "SELECT id, name, avatar FROM person JOIN (SELECT person, words FROM search_key"
    " WHERE later = ? AND words >= ? AND words < ?"
    " AND NOT (SELECT banned FROM person WHERE id = search_key.person)"
    " ORDER BY words LIMIT ?) AS found ON id = found.person ORDER BY words, name"
)


async def put(person: str, name: str | None) -> None:
    await DB.run("DELETE FROM search_key WHERE person = ?", person)
    keys = [(*key, person) for key in search_keys(name_key(name or ""))]
    await DB.change_each("INSERT INTO search_key (later, words, person) VALUES (?, ?, ?)", keys)


async def starting_with(text: str, most: int, *, later: bool) -> list[Person]:
    """Those who are not banned, and whose name, or else a `later` word of it, begins so."""
    if not (key := search_key(name_key(text))):
        return []
    rows = await DB.run(_STARTING, later, key, key + _LAST_CHARACTER, most)
    return [Person(row["id"], row["name"], row["avatar"]) for row in rows]
