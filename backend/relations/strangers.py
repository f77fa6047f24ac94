"""Turning off chat and voice from strangers: from everyone whom the person does not follow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.database.current import DB
from backend.relations.hooks import StrangersChanged
from backend.relations.tables import NoStrangersRow

# `backend.friends` writes `follow`, and calls `after_following` when it has.
_CIRCLES = (
    "SELECT no_strangers.person, other FROM no_strangers"
    " LEFT JOIN follow ON follow.person = no_strangers.person WHERE no_strangers.person IN ({})"
)


@dataclass(frozen=True)
class Circles:
    """For each of a group who has turned strangers off, all whom they hear, with themselves."""

    heard_by: Mapping[str, frozenset[str]]

    def shuts_out(self, person: str, other: str) -> bool:
        return person in self.heard_by and other not in self.heard_by[person]


async def circles_of(group: Iterable[str]) -> Circles:
    members = set(group)
    heard: dict[str, set[str]] = {}
    for row in await DB.run(_CIRCLES.format(", ".join("?" * len(members))), *members):
        heard.setdefault(row["person"], {row["person"]}).add(row["other"] or row["person"])
    return Circles({person: frozenset(circle) for person, circle in heard.items()})


async def shuts_out(person: str, other: str) -> bool:
    return (await circles_of([person])).shuts_out(person, other)


async def are_allowed(person: str) -> bool:
    return not await NoStrangersRow.exists().where(NoStrangersRow.person == person)


async def set_allowed(write: Write, person: str, allowed: bool) -> None:
    if allowed == await are_allowed(person):
        return
    await (erase(person) if allowed else NoStrangersRow.insert(NoStrangersRow(person=person)))
    await _announce(write, person)


async def after_following(write: Write, person: str) -> None:
    """`person` has followed or unfollowed someone."""
    if not await are_allowed(person):
        await _announce(write, person)


async def erase(person: str) -> None:
    await NoStrangersRow.delete().where(NoStrangersRow.person == person)


async def _announce(write: Write, person: str) -> None:
    write.broadcast(person_topic(person), Stale())
    await write.emit(StrangersChanged(person))
