"""Finding people by name, as it is typed."""

from backend.accounts import name_index, people
from backend.errors import require
from backend.relations.ignoring import kept_apart
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.friends import FOUND_MAX, QUERY_MAX


async def find(text: str, viewer: str | None) -> list[Person]:
    """The very name comes first, then names that begin so, then those with a word that does."""
    require(len(text) <= QUERY_MAX, ErrorCode.MALFORMED)
    apart = await kept_apart(viewer) if viewer else set()
    exact = await people.find_named(text)
    found = [people.as_person(exact)] if exact and not exact.banned else []
    for later in (False, True):
        if len(found) < FOUND_MAX:
            # Some are left out, and a name may match at several of its words.
            found += await name_index.starting_with(text, 2 * FOUND_MAX + len(apart), later=later)
        found = [person for person in dict.fromkeys(found) if person.id not in apart]
    return found[:FOUND_MAX]
