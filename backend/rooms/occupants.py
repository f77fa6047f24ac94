"""Keeps rooms in step with what happens to the people in them."""

from collections.abc import Sequence

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.accounts.tables import PersonRow
from backend.cluster import backlog
from backend.cluster.bus import Stale
from backend.cluster.feature import Chore
from backend.cluster.node import Write
from backend.database.current import DB
from backend.rooms import offers, play, refunds, seating, store
from backend.rooms.tables import RoomRow, VisitRow
from backend.rooms.topics import room_topic
from backend.wire.accounts import Person

_SEATED = "SELECT id AS room FROM room WHERE {} = ?"
_STILL_SEATED = f"{_SEATED} AND status IN ('waiting', 'playing')"
_UNFINISHED = [_STILL_SEATED.format(seat) for seat in ("host", "opponent")]
_PRESENT = [f"SELECT room FROM {table} WHERE person = ?" for table in ("visit", "caller")]
_OVER_BUT_PRESENT = (
    "SELECT room FROM visit JOIN room ON room.id = visit.room"
    " WHERE person = ? AND status = 'finished'"
)
_PAST = [
    *(_SEATED.format(seat) for seat in ("host", "opponent")),
    "SELECT DISTINCT room FROM message WHERE author = ?",
]


async def end_games(write: Write, hook: PersonDeactivated) -> None:
    # So that none of their moves is plain, and each is checked as any other write is.
    await VisitRow.update(looking=False).where(VisitRow.person == hook.person)
    rooms = await _rooms([*_UNFINISHED, _OVER_BUT_PRESENT], hook.person)
    await backlog.add(write, GIVE_UP, hook.person, rooms)


async def rename(write: Write, hook: PersonRenamed) -> None:
    queries = _PRESENT + _UNFINISHED + ([] if hook.only_avatar else _PAST)
    await backlog.add(write, RENAME, hook.person.id, await _rooms(queries, hook.person.id))


async def _rooms(queries: list[str], person: str) -> list[str]:
    """Each once, in the order of the queries."""
    rooms = [row["room"] for query in queries for row in await DB.run(query, person)]
    return list(dict.fromkeys(rooms))


async def _give_up(write: Write, person: str, rooms: Sequence[str]) -> None:
    for found in await store.find(RoomRow.id.is_in([*rooms])):
        record = await refunds.load(write, found.room.id)
        given_up = play.give_up(record, person, write.now)
        await store.commit(write, record, offers.barring_rematch(given_up, person))


async def _rename(write: Write, person: str, rooms: Sequence[str]) -> None:
    row = (
        await PersonRow.select(PersonRow.name, PersonRow.avatar)
        .where(PersonRow.id == person)
        .first()
    )
    current = Person(person, **row) if row else Person(person, None)
    for record in await store.find(RoomRow.id.is_in([*rooms])):
        await store.commit(write, record, seating.renamed(record, current))
        # Past events have the old name, and so has the chat that viewers hold.
        await DB.run("DELETE FROM event WHERE room = ?", record.room.id)
        write.broadcast(room_topic(record.room.id), Stale())


GIVE_UP = Chore("give up rooms", _give_up, at_once=5)
RENAME = Chore("rename in rooms", _rename, at_once=20)
