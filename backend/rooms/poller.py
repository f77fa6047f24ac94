"""Watching rooms in the database itself, so that a game goes on whatever news is lost."""

from backend.cluster.node import Node
from backend.rooms.tables import RoomRow
from backend.rooms.topics import Reached, room_topic, watched_rooms


class RoomPoller:
    """For PostgreSQL, where other nodes write, and where a commit's answer can be lost."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    async def watch_rooms(self, node: Node) -> None:
        rooms = watched_rooms(node.bus)
        query = RoomRow.raw("SELECT id, seq FROM room WHERE id = ANY({})", rooms)
        seen = {row["id"]: row["seq"] for row in await query} if rooms else {}
        for room, seq in seen.items() - self._seen.items():
            node.bus.deliver(room_topic(room), Reached(seq))
        self._seen = seen
