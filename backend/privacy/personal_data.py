"""Everything about one person: handing it over, and erasing it. Each feature declares its part."""

from collections.abc import Sequence
from typing import Any

from backend.accounts import sessions
from backend.accounts.hooks import PersonDeactivated
from backend.cluster import backlog
from backend.cluster.feature import Chore
from backend.cluster.node import Node, Write
from backend.wire.export import Export


async def export(node: Node, person: str) -> Export:
    fields: dict[str, Any] = {}
    for feature in node.features.all:
        if feature.personal_data.export:
            fields |= await feature.personal_data.export(person)
    return Export(**fields)


async def erase(write: Write, person: str) -> None:
    """Most people fit in this write. For the others it leaves a backlog.

    Their games end before anything is erased, since a game that ends leaves ratings and notices.
    """
    await _deactivate(write, person)
    if await backlog.has_any(person):
        await backlog.put_off(write, ERASE, person)
    else:
        await _erase_all(write, person)


async def _deactivate(write: Write, person: str) -> None:
    await sessions.shut_out(write, person)
    await write.emit(PersonDeactivated(person))


async def _erase_later(write: Write, person: str, _: Sequence[str]) -> None:
    # Someone may have challenged them meanwhile.
    await _deactivate(write, person)
    await _erase_all(write, person)


async def _erase_all(write: Write, person: str) -> None:
    for feature in write.features.all:
        if feature.personal_data.erase:
            await feature.personal_data.erase(write, person)


ERASE = Chore("erase", _erase_later)
