"""What happens to rooms as time passes, with no one connected."""

from msgspec.structs import replace

from backend.node import Node, Write
from backend.rooms import play, store
from backend.rooms.clock import DAY
from backend.rooms.tables import EventRow, RoomRow
from backend.wire.rooms import Status

EVENTS_KEPT_FOR = 3600
_PLAYING = RoomRow.status == Status.PLAYING.value


async def meet_deadlines(node: Node) -> None:
    """A room that fails stays the first that is due, so it must not hold up the rest."""
    failure = None
    for row in await RoomRow.select(RoomRow.id).where(RoomRow.deadline <= node.now()):
        try:
            await node.write(_wake, row["id"])
        except Exception as error:
            failure = error
    if failure:
        raise failure


async def clocks_run() -> bool:
    return await RoomRow.exists().where(_PLAYING, RoomRow.deadline.is_not_null())


async def resume(write: Write, down: float) -> bool:
    """The clocks stood still since `down`. Tells whether any game was in play."""
    # An untimed game that lies idle is left alone, or it would never be found dead.
    lively = RoomRow.deadline.is_not_null() | (RoomRow.changed_at > write.now - DAY)
    records = await store.find(_PLAYING, lively)
    for record in records:
        await store.commit(write, record, play.resume(record, down, write.now))
    return bool(records)


async def forget_events(node: Node) -> None:
    async def forget(write: Write) -> None:
        await EventRow.delete().where(EventRow.at < write.now - EVENTS_KEPT_FOR)

    await node.write(forget)


async def _wake(write: Write, room: str) -> None:
    """A vacation that is over needs no step here, since every commit sees to it."""
    old, now = await store.load(room), write.now
    new = replace(old, roster=old.roster.lapsed(now))
    await store.commit(write, old, play.remind(play.expire(new, now), now))
