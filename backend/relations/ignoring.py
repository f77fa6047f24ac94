"""Mutes and blocks."""

from collections import defaultdict

from backend.accounts import people
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.database.current import DB
from backend.errors import require
from backend.relations.hooks import RelationChanged
from backend.relations.tables import IgnoringRow
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.moderation import Distance, Ignored

IGNORED_MAX = 1000
_IGNORED = (
    "SELECT id, name, avatar, distance FROM ignoring JOIN person ON person.id = other"
    " WHERE ignoring.person = ? ORDER BY other"
)
_BLOCKS = "SELECT person, other FROM ignoring WHERE (person = ? OR other = ?) AND distance = ?"


async def set_distance(write: Write, person: str, other: str, distance: Distance | None) -> None:
    """None ends a mute or a block."""
    await IgnoringRow.delete().where(IgnoringRow.person == person, IgnoringRow.other == other)
    if distance:
        require(other != person, ErrorCode.NOT_YOURSELF)
        await people.with_id(other)
        count = await IgnoringRow.count().where(IgnoringRow.person == person)
        require(count < IGNORED_MAX, ErrorCode.NOT_ALLOWED)
        await IgnoringRow.insert(IgnoringRow(person=person, other=other, distance=distance))
    write.broadcast(person_topic(person), Stale())
    await write.emit(RelationChanged(person, other, distance))


async def ignored_by(person: str) -> tuple[Ignored, ...]:
    rows = await DB.run(_IGNORED, person)
    return tuple(
        Ignored(Person(row["id"], row["name"], row["avatar"]), Distance(row["distance"]))
        for row in rows
    )


async def kept_apart(person: str) -> set[str]:
    """Those whom `person` blocks, and those who block them."""
    rows = await DB.run(_BLOCKS, person, person, Distance.BLOCK.value)
    return {one for row in rows for one in (row["person"], row["other"])} - {person}


async def kept_apart_from_each(group: list[str]) -> defaultdict[str, set[str]]:
    apart = defaultdict(set)
    for row in await IgnoringRow.select(IgnoringRow.person, IgnoringRow.other).where(
        IgnoringRow.person.is_in(group) | IgnoringRow.other.is_in(group),
        IgnoringRow.distance == Distance.BLOCK.value,
    ):
        apart[row["person"]].add(row["other"])
        apart[row["other"]].add(row["person"])
    return apart


async def erase(_: Write, person: str) -> None:
    await IgnoringRow.delete().where((IgnoringRow.person == person) | (IgnoringRow.other == person))
