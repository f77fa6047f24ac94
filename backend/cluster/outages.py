"""The periods in which players could not move because of the server.

Recording one is a single row, however many games there are. Each game is refunded when it is next
touched: see `backend.rooms.refunds`.
"""

from typing import NamedTuple

from backend.cluster.node import Node, Write
from backend.cluster.tables import OutageRow
from backend.codes import new_id
from backend.database.current import DB

# The most that a clock waits for its owner to connect again.
RECONNECT_GRACE = 30.0
# A page keeps its socket through a stall shorter than this.
_SOCKET_SURVIVES = 2.0
# Another node counts as frozen once its heartbeat is this old.
FROZEN_AFTER = 1.5
# Longer than one turn can last: 14 days, and 30 of vacation.
KEPT_FOR = 60 * 86400


class Outage(NamedTuple):
    """With a `node`, it concerns only the games played through that node.

    For `grace` seconds after it, a live clock waits for its owner to connect again.
    """

    down: float
    up: float
    grace: float = RECONNECT_GRACE
    node: str | None = None

    @classmethod
    def stall(cls, down: float, up: float, node: str | None = None) -> "Outage":
        """The server kept its sockets. The longer it was silent, the more pages gave theirs up."""
        length = up - down
        return cls(
            down, up, 0 if length < _SOCKET_SURVIVES else min(2 * length, RECONNECT_GRACE), node
        )


async def record(outage: Outage) -> None:
    await OutageRow.insert(OutageRow(id=new_id(), **outage._asdict()))


async def since(time: float, now: float, asker: str) -> list[Outage]:
    """Those that ended after `time`, by their start. A node that is frozen has one until `now`."""
    query, values = "SELECT down, up, grace, node FROM outage WHERE up > ?", [time]
    if DB.shared:
        query += " UNION ALL SELECT beat_at, NULL, NULL, id FROM node WHERE beat_at < ?"
        values.append(now - FROZEN_AFTER)
    found = [
        Outage(row["down"], now, node=row["node"]) if row["up"] is None else Outage(**row)
        for row in await DB.run(query, *values)
        # A node records its own stall before it writes.
        if row["up"] is not None or row["node"] != asker
    ]
    return sorted(found, key=lambda outage: outage.down)


async def grace_until(now: float, node: str) -> float | None:
    """The end of the grace period that this node's players are in, if they are."""
    found = await since(now - RECONNECT_GRACE, now, node)
    ends = (one.up + one.grace for one in found if one.node in (None, node))
    return max((end for end in ends if end > now), default=None)


async def forget_future(now: float) -> None:
    """For a site that starts after its clock has been set back."""
    await OutageRow.delete().where(OutageRow.up > now)


async def forget_old(node: Node) -> None:
    async def forget(write: Write) -> None:
        await OutageRow.delete().where(OutageRow.up < write.now - KEPT_FOR)

    await node.write(forget)
