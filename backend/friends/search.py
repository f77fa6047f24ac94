"""Finding people by name, as it is typed."""

from functools import partial

from backend.accounts import name_index, people
from backend.errors import require
from backend.relations.ignoring import kept_apart
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.friends import FOUND_MAX, QUERY_MAX

_FOLLOWED = "SELECT other AS person FROM follow WHERE person = ?"


async def find(text: str, viewer: str | None) -> list[Person]:
    """The very name comes first, then those whom the viewer follows, then ever looser matches."""
    require(len(text) <= QUERY_MAX, ErrorCode.MALFORMED)
    apart = await kept_apart(viewer) if viewer else set()
    exact = await people.find_named(text)
    found = [people.as_person(exact)] if exact and not exact.banned else []
    if viewer:
        found += await name_index.among(_FOLLOWED, [viewer], text)
    # Some are left out, and a name may match at several of its words.
    most = 2 * FOUND_MAX + len(apart)
    for look in (
        partial(name_index.starting_with, later=False),
        partial(name_index.starting_with, later=True),
        name_index.with_words,
    ):
        if len(found) < FOUND_MAX:
            found += await look(text, most)
        found = [person for person in dict.fromkeys(found) if person.id not in apart]
    return found[:FOUND_MAX]
