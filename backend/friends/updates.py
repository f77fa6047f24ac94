"""Tells followers' sockets whom to look up again.

They listen to a topic for each person whom they follow, so a write never reads a list of followers.
"""

from msgspec import Struct

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.node import Write
from backend.lobby.hooks import PresenceChanged
from backend.rooms.hooks import RoomChanged
from backend.rooms.record import Record
from backend.wire.clocks import Pace
from backend.wire.rooms import Status


class FollowedChanged(Struct, frozen=True, tag="followed_changed"):
    person: str


def list_topic(person: str) -> str:
    """For changes to whom they follow."""
    return f"following:{person}"


def followers_topic(person: str) -> str:
    return f"followers:{person}"


def tell_followers(write: Write, *people: str) -> None:
    for person in people:
        write.broadcast(followers_topic(person), FollowedChanged(person))


async def after_presence(write: Write, hook: PresenceChanged) -> None:
    tell_followers(write, *hook.people)


async def after_renaming(write: Write, hook: PersonRenamed) -> None:
    tell_followers(write, hook.person.id)


async def after_deactivation(write: Write, hook: PersonDeactivated) -> None:
    tell_followers(write, hook.person)


async def after_room_change(write: Write, hook: RoomChanged) -> None:
    if _shown(hook.old) != _shown(hook.new):
        tell_followers(write, *hook.new.people)


def _shown(record: Record | None) -> object:
    if not record or record.room.status is not Status.PLAYING:
        return None
    settings = record.room.settings
    present = [seat.away_since is None for seat in record.room.seats if not settings.clock]
    return (settings, record.removed, present) if settings.pace is Pace.LIVE else None
