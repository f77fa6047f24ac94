"""The top boards, for a projector."""

from itertools import islice

from backend.cluster.node import Node
from backend.rooms import refunds, seating
from backend.rooms import store as rooms
from backend.rooms.tables import RoomRow
from backend.tournaments import store
from backend.tournaments.snapshots import Snapshot
from backend.wire.rooms import Room
from backend.wire.tournaments import SWISS_PLAYERS_MAX, WALL_BOARDS


async def top_boards(node: Node, snapshot: Snapshot) -> tuple[Room, ...]:
    """In the order that they began, so that a board keeps its place while it is shown."""
    record = snapshot.record
    if record.is_arena:
        seated = (entry.room for entry in snapshot.standings if entry.room)
        chosen = list(dict.fromkeys(islice(seated, 2 * WALL_BOARDS)))[:WALL_BOARDS]
    else:
        games = await store.games(record.id, record.round, SWISS_PLAYERS_MAX)
        shown = sorted(games, key=lambda game: not game.playing)[:WALL_BOARDS]
        chosen = [game.room for game in games if game in shown]
    if not chosen:
        return ()
    found = await refunds.refunded(await rooms.find(RoomRow.id.is_in(chosen)), node.now(), node.id)
    found.sort(key=lambda one: (one.opened_at, chosen.index(one.room.id)))
    return tuple(one.room for one in found if seating.lets_in(one, None))
