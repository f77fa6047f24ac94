"""Who follows whom."""

from backend.accounts import people
from backend.cluster import backlog
from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.errors import require
from backend.friends.tables import FollowRow
from backend.friends.updates import list_topic, tell_followers
from backend.notices import seek_alerts
from backend.relations import strangers
from backend.relations.hooks import RelationChanged
from backend.relations.ignoring import kept_apart
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.friends import FOLLOWING_MAX
from backend.wire.moderation import Distance

ERASE_FOLLOWERS = backlog.deletion("follow", "other", key="person")


async def follows(person: str, other: str) -> bool:
    return await FollowRow.exists().where(FollowRow.person == person, FollowRow.other == other)


async def followed_by(person: str) -> tuple[Person, ...]:
    """The banned too."""
    rows = FollowRow.select(FollowRow.other, *people.joined(FollowRow.other))
    return tuple(
        people.person_in(row, "other") for row in await rows.where(FollowRow.person == person)
    )


async def follow(write: Write, person: str, other: str) -> None:
    require(other != person, ErrorCode.NOT_YOURSELF)
    # They may have deleted themselves since their token was checked.
    await people.with_id(person)
    require(not await people.is_banned(other), ErrorCode.NO_SUCH_USER)
    require(other not in await kept_apart(person), ErrorCode.BLOCKED)
    if await follows(person, other):
        return
    # The banned are not shown, so they could not be unfollowed to make room.
    count = FollowRow.count().where(FollowRow.person == person, FollowRow.other._.banned.eq(False))
    require(await count < FOLLOWING_MAX, ErrorCode.FOLLOWING_FULL)
    await FollowRow.insert(FollowRow(person=person, other=other))
    await _announce(write, person)


async def unfollow(write: Write, person: str, other: str) -> None:
    ended = FollowRow.delete().where(FollowRow.person == person, FollowRow.other == other)
    if await ended.returning(FollowRow.other):
        await seek_alerts.clear(write, person, other)
        await _announce(write, person)


async def end_on_block(write: Write, hook: RelationChanged) -> None:
    if hook.distance is Distance.BLOCK:
        await unfollow(write, hook.person, hook.other)
        await unfollow(write, hook.other, hook.person)


async def erase(write: Write, person: str) -> None:
    await FollowRow.delete().where(FollowRow.person == person)
    await backlog.add(write, ERASE_FOLLOWERS, person)


async def _announce(write: Write, person: str) -> None:
    write.broadcast(list_topic(person), Stale())
    # Whom they follow decides who may watch their private game.
    tell_followers(write, person)
    await strangers.after_following(write, person)
