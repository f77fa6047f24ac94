"""Keeps rooms and their calls in step with whom their people take chat and voice from."""

from msgspec.structs import replace

from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.database.current import DB
from backend.relations.hooks import StrangersChanged
from backend.relations.strangers import Circles, circles_of
from backend.rooms import store
from backend.rooms.hooks import GameStarted
from backend.rooms.record import Record
from backend.rooms.topics import room_topic

# Where the person has a seat and anyone is present, and where they have to do with the call.
_IN_USE = (
    "SELECT id FROM room WHERE (host = ? OR opponent = ?)"
    " AND (EXISTS (SELECT 1 FROM visit WHERE visit.room = room.id)"
    " OR EXISTS (SELECT 1 FROM caller WHERE caller.room = room.id))"
    " UNION SELECT room FROM caller WHERE person = ?"
)


async def after_change(write: Write, hook: StrangersChanged) -> None:
    circles = await circles_of([hook.person])
    for row in await DB.run(_IN_USE, hook.person, hook.person, hook.person):
        record = await store.load(row["id"])
        await store.commit(write, record, _without_strangers(record, circles))
        write.broadcast(room_topic(row["id"]), Stale())


async def at_game_start(write: Write, hook: GameStarted) -> None:
    """Whoever has just sat down may be a stranger to those who were there, or they to them."""
    record = hook.record
    circles = await circles_of(record.roster.people.union(record.call.players))
    if circles.heard_by:
        hook.record = _without_strangers(record, circles)
        write.broadcast(room_topic(record.room.id), Stale())


def _without_strangers(record: Record, circles: Circles) -> Record:
    players = record.call.players
    company = record.roster.people.union(players)
    # A spectator cannot put a player out of the players' own call.
    leavers = [
        person if other in players and person not in players else other
        for person in company
        for other in company
        if circles.shuts_out(person, other)
    ]
    return replace(record, roster=record.roster.without(*leavers))
