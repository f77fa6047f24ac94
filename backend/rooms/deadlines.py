"""What happens to rooms as time passes, with no one connected."""

from msgspec.structs import replace

from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.rooms import play, refunds, store, visits
from backend.rooms.tables import RoomRow

# In one transaction. To end a game takes a few milliseconds, and moves wait for the batch.
WOKEN_AT_ONCE = 10
EVENTS_KEPT_FOR = 3600
# A busy site has hundreds more each second, and no move should wait for them all.
FORGOTTEN_AT_ONCE = 500
_DUE = "SELECT id FROM room WHERE deadline <= ? ORDER BY deadline"
_FORGET = (
    "DELETE FROM event WHERE (room, seq) IN (SELECT room, seq FROM event WHERE at < ? LIMIT ?)"
    " RETURNING 1"
)


async def meet_deadlines(node: Node) -> None:
    """A room that fails stays the first that is due, so it must not hold up the rest."""
    due, failure = [row["id"] for row in await DB.run(_DUE, node.now())], None
    for start in range(0, len(due), WOKEN_AT_ONCE):
        # In order, so that two nodes cannot each hold a room that the other waits for.
        rooms = sorted(due[start : start + WOKEN_AT_ONCE])
        try:
            await node.write(_wake_each, rooms)
        except Exception:
            for room in rooms:
                try:
                    await node.write(_wake, room)
                except Exception as error:
                    failure = error
    if failure:
        raise failure


async def clocks_run() -> bool:
    return await RoomRow.exists().where(store.PLAYING, RoomRow.deadline.is_not_null())


async def forget_events(node: Node) -> None:
    async def forget(write: Write) -> int:
        return len(await DB.run(_FORGET, write.now - EVENTS_KEPT_FOR, FORGOTTEN_AT_ONCE))

    while await node.write(forget) == FORGOTTEN_AT_ONCE:
        pass


async def _wake_each(write: Write, rooms: list[str]) -> None:
    for room in rooms:
        await _wake(write, room)


async def _wake(write: Write, room: str) -> None:
    """A vacation that is over needs no step here, since every commit sees to it."""
    old, now = await refunds.load(write, room), write.now
    new = replace(old, roster=old.roster.lapsed(now))
    if new.recount_at:
        new = await visits.with_presence(new, now)
    if (expired := play.expire(new, now)) is not new and not await refunds.may_be_cut_off(
        new, write
    ):
        new = expired
    await store.commit(write, old, play.remind(new, now))
