"""Everything about one person: handing it over, and erasing it. Each feature declares its part."""

from typing import Any

from backend.cluster.node import Node, Write
from backend.wire.export import Export


async def export(node: Node, person: str) -> Export:
    fields: dict[str, Any] = {}
    for feature in node.features.all:
        if feature.personal_data.export:
            fields |= await feature.personal_data.export(person)
    return Export(**fields)


async def erase(write: Write, person: str) -> None:
    for feature in write.features.all:
        if feature.personal_data.erase:
            await feature.personal_data.erase(write, person)
