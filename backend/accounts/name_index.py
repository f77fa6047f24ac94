"""The index in which people are found by a part of their name, or by what it looks like."""

from collections.abc import Sequence
from itertools import product

from backend.accounts.names import name_key
from backend.database.current import DB
from backend.database.search_keys import search_key, search_keys
from backend.database.skeletons import skeletons
from backend.wire.accounts import Person

_LAST_CHARACTER = "\U0010ffff"
# The subqueries leave the planner no way but along the index, where it stops at the limit.
_STARTING = (
    "SELECT id, name, avatar FROM person JOIN (SELECT person, words FROM search_key"
    " WHERE later = ? AND words >= ? AND words < ?"
    " AND (? OR NOT (SELECT banned FROM person WHERE id = search_key.person))"
    " ORDER BY words LIMIT ?) AS found ON id = found.person ORDER BY words, name"
)
_HAS_WORD = (
    "EXISTS (SELECT 1 FROM search_key own WHERE own.person = found.person"
    " AND substr(own.words, 1, ?) = ?)"
)
_RANGE = (
    "SELECT person FROM search_key WHERE later = ? AND words >= ? AND words < ?"
    " ORDER BY words LIMIT ?"
)
_WORDS_MAX = 6
_CANDIDATES = 250


async def put(person: str, name: str | None) -> None:
    await DB.run("DELETE FROM search_key WHERE person = ?", person)
    keys = [(*key, person) for key in search_keys(name_key(name or ""))]
    await DB.change_each("INSERT INTO search_key (later, words, person) VALUES (?, ?, ?)", keys)
    await DB.run("DELETE FROM name_skeleton WHERE person = ?", person)
    looks = [(key, person) for key in skeletons(name, name_key(name))] if name else []
    await DB.change_each("INSERT INTO name_skeleton (skeleton, person) VALUES (?, ?)", looks)


async def looks_like_anothers(name: str, person: str) -> bool:
    query = "SELECT 1 FROM name_skeleton WHERE skeleton = ? AND person != ? LIMIT 1"
    return bool(
        await DB.run_each(query, [(key, person) for key in skeletons(name, name_key(name))])
    )


async def starting_with(
    text: str, most: int, *, later: bool, banned_too: bool = False
) -> list[Person]:
    """Those who are not banned, and whose name, or else a `later` word of it, begins so."""
    if not (key := search_key(name_key(text))):
        return []
    rows = await DB.run(_STARTING, later, key, key + _LAST_CHARACTER, banned_too, most)
    return [Person(row["id"], row["name"], row["avatar"]) for row in rows]


async def with_words(text: str, most: int, *, banned_too: bool = False) -> list[Person]:
    """For a name typed with words left out, or in another order.

    Only the first few who have its last or its first word are tried, however many there are.
    """
    words, found = _typed_words(text), list[Person]()
    if len(words) > 1:
        for word, later in product((words[-1], words[0]), (True, False)):
            values = (later, word, word + _LAST_CHARACTER, _CANDIDATES)
            found += await among(_RANGE, values, text, banned_too=banned_too)
            if len(found) >= most:
                break
    return found


async def among(
    query: str, values: Sequence[object], text: str, *, banned_too: bool = False
) -> list[Person]:
    """Those of the `person`s that `query` gives who are not banned and have each word of `text`."""
    if not (words := _typed_words(text)):
        return []
    rows = await DB.run(
        f"SELECT id, name, avatar FROM ({query}) AS found JOIN person ON id = found.person"
        f" WHERE (? OR NOT banned) AND {' AND '.join([_HAS_WORD] * len(words))} ORDER BY name_key",
        *values,
        banned_too,
        *(value for word in words for value in (len(word), word)),
    )
    return [Person(row["id"], row["name"], row["avatar"]) for row in rows]


def _typed_words(text: str) -> list[str]:
    keys = (search_key(word) for word in name_key(text).split())
    return list(filter(None, keys))[:_WORDS_MAX]
