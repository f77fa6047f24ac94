"""How many are online and playing, on all nodes."""

from backend.cluster.feature import LostSockets
from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.lobby.tables import AudienceRow
from backend.wire.lobby import Counts

_PLAYERS = (
    "SELECT host FROM listing WHERE played_until > ?"
    " UNION SELECT opponent FROM listing WHERE played_until > ?"
)
_COUNTS = (
    f"WITH players (person) AS ({_PLAYERS}) SELECT (SELECT count(*) FROM players) AS playing,"
    " (SELECT count(DISTINCT person) FROM presence) + (SELECT count(*) FROM players"
    " WHERE NOT EXISTS (SELECT 1 FROM presence WHERE presence.person = players.person)) AS named"
)


async def named(now: float) -> Counts:
    """It goes through everyone who is online, so no request should wait for it."""
    (row,) = await DB.run(_COUNTS, now, now)
    return Counts(online=row["named"], playing=row["playing"])


async def nameless() -> int:
    (row,) = await DB.run("SELECT coalesce(sum(nameless), 0) AS nameless FROM audience")
    return int(row["nameless"])


async def note_nameless(write: Write, nameless: int) -> None:
    await AudienceRow.delete().where(AudienceRow.node == write.node)
    await AudienceRow.insert(AudienceRow(node=write.node, nameless=nameless))


async def forget_sockets(node: Node, lost: LostSockets) -> None:
    gone = lost(AudienceRow.node, AudienceRow.node)
    if await AudienceRow.exists().where(gone):
        await node.write(lambda _: AudienceRow.delete().where(gone))
