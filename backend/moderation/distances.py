"""Changing a mute or a block, with all that follows from it."""

from backend.moderation import ignoring
from backend.node import Write
from backend.notices import inbox
from backend.voice import calling
from backend.wire.moderation import Distance


async def keep(write: Write, person: str, other: str, distance: Distance | None) -> None:
    if distance:
        await ignoring.ignore(write, person, other, distance)
        await inbox.clear_personal(write, person, other)
    else:
        await ignoring.stop_ignoring(write, person, other)
    if distance is Distance.BLOCK:
        await inbox.clear_challenges(write, person, other)
    await calling.reconsider(write, person, other, blocked=distance is Distance.BLOCK)
