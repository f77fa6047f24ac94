"""Who has the app open."""

from collections.abc import Collection


async def online_among(people: Collection[str]) -> set[str]:
    # PLACEHOLDER
    return set(people) & set()
