"""Forgetting rooms that have died, guests who have not come back, and addresses."""

from backend.accounts.guest_activity import GuestActivity
from backend.accounts.tables import PersonRow
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.database.engine import Reference
from backend.privacy import personal_data
from backend.rooms import play, store
from backend.rooms.tables import RoomRow, VisitRow
from backend.wire.retention import GUESTS_KEPT_FOR, ROOMS_KEPT_FOR
from backend.wire.rooms import Status


async def clean_up(node: Node) -> None:
    """A transaction for each, in which it is judged again, so that no move waits for long."""
    await node.local(GuestActivity).note_guests(node)
    references = await DB.references()
    for room in await _dead_rooms(node.now()):
        await node.write(_forget_room, room, references)
    for guest in await _stale_guests(node.now()):
        await node.write(_forget_guest, guest, references)


async def forget_addresses(node: Node) -> None:
    """A limit drops old counters as it is used, and some are seldom used."""
    node.limits.forget_idle()


async def _dead_rooms(now: float, only: str | None = None) -> list[str]:
    query = RoomRow.select(RoomRow.id, RoomRow.deadline).where(
        # Spelled out, to go by the index.
        RoomRow.status.is_in([status.value for status in Status]),
        RoomRow.listed.is_in([False, True]),
        RoomRow.changed_at < now - ROOMS_KEPT_FOR,
    )
    rows = await (query.where(RoomRow.id == only) if only else query)
    # Asked for those with no deadline, SQLite would go by that index, through every finished room.
    return [row["id"] for row in rows if row["deadline"] is None]


async def _stale_guests(now: float, only: str | None = None) -> list[str]:
    query = PersonRow.select(PersonRow.id).where(
        PersonRow.password_hash.is_null(),
        PersonRow.name.is_not_null(),
        PersonRow.seen_at < now - GUESTS_KEPT_FOR,
    )
    return [row["id"] for row in await (query.where(PersonRow.id == only) if only else query)]


async def _forget_room(write: Write, room: str, references: list[Reference]) -> None:
    if not await _dead_rooms(write.now, room):
        return
    if await VisitRow.exists().where(VisitRow.room == room):
        return
    record = await store.load(room)
    if record.room.status is Status.PLAYING:
        # It has no clock to end it. Its players are told, and the room has its time again.
        await store.commit(write, record, play.abandon(record, write.now))
        return
    for table, column, target in references:
        if target == "room":
            await RoomRow.raw(f'DELETE FROM "{table}" WHERE "{column}" = {{}}', room)
    await RoomRow.delete().where(RoomRow.id == room)


async def _forget_guest(write: Write, guest: str, references: list[Reference]) -> None:
    """As if they had deleted themselves. Their row goes too, unless something still names it."""
    if not await _stale_guests(write.now, guest):
        return
    if await VisitRow.exists().where(VisitRow.person == guest):
        return
    await personal_data.erase(write, guest)
    await PersonRow.update(banned=False).where(PersonRow.id == guest)
    for table, column, target in references:
        naming = f'SELECT 1 FROM "{table}" WHERE "{column}" = {{}} LIMIT 1'
        if target == "person" and await PersonRow.raw(naming, guest):
            return
    await PersonRow.delete().where(PersonRow.id == guest)
