"""What happens to rooms as time passes, with no one connected."""

from msgspec.structs import replace

from backend.node import Node, Write
from backend.rooms import membership, play, store
from backend.rooms.tables import EventRow, PulseRow, RoomRow
from backend.wire.rooms import Status

EVENTS_KEPT_FOR = 3600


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


async def keep_pulse(node: Node) -> None:
    """Only clocks need the pulse, so a server with none running leaves its disk alone."""
    playing = RoomRow.status == Status.PLAYING.value
    if await RoomRow.exists().where(playing, RoomRow.deadline.is_not_null()):
        await node.write(_beat)


async def recover(write: Write) -> None:
    (pulse,) = await PulseRow.select(PulseRow.at)
    await membership.resume(write, down=pulse["at"])
    await _beat(write)


async def forget_events(node: Node) -> None:
    async def forget(write: Write) -> None:
        await EventRow.delete().where(EventRow.at < write.now - EVENTS_KEPT_FOR)

    await node.write(forget)


async def _wake(write: Write, room: str) -> None:
    """A vacation that is over needs no step here, since every commit sees to it."""
    old, now = await store.load(room), write.now
    new = replace(old, roster=old.roster.lapsed(now))
    await store.commit(write, old, play.remind(play.expire(new, now), now))


async def _beat(write: Write) -> None:
    await PulseRow.update(at=write.now, force=True)
