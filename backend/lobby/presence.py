"""Who has the app open: those with a home socket, on any node."""

from collections.abc import Collection

from piccolo.custom_types import Combinable

from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.lobby.hooks import PresenceChanged
from backend.lobby.tables import PresenceRow

_AT_ONCE = 500


async def online_among(people: Collection[str]) -> set[str]:
    asked, online = list(people), set[str]()
    for start in range(0, len(asked), _AT_ONCE):
        some = asked[start : start + _AT_ONCE]
        query = f"SELECT person FROM presence WHERE person IN ({', '.join('?' * len(some))})"
        online.update(row["person"] for row in await DB.run(query, *some))
    return online


async def arrive(write: Write, person: str, socket: str) -> None:
    was_online = await online_among([person])
    add = "INSERT INTO presence (socket, person, node) VALUES (?, ?, ?)"
    await DB.run(add, socket, person, write.node)
    if not was_online:
        await write.emit(PresenceChanged((person,)))


async def leave(write: Write, socket: str) -> None:
    rows = await DB.run("DELETE FROM presence WHERE socket = ? RETURNING person", socket)
    await _note_departures(write, {row["person"] for row in rows})


async def forget(write: Write, which: Combinable) -> None:
    rows = await PresenceRow.delete().where(which).returning(PresenceRow.person)
    await _note_departures(write, {row["person"] for row in rows})


async def forget_sockets(node: Node, lost: LostSockets) -> None:
    gone = lost(PresenceRow.socket, PresenceRow.node)
    while rows := await PresenceRow.select(PresenceRow.socket).where(gone).limit(_AT_ONCE):
        await node.write(forget, PresenceRow.socket.is_in([row["socket"] for row in rows]))


async def erase(write: Write, person: str) -> None:
    await forget(write, PresenceRow.person == person)


async def _note_departures(write: Write, people: set[str]) -> None:
    if gone := people - await online_among(people):
        await write.emit(PresenceChanged(tuple(sorted(gone))))
