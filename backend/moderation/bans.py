"""Moderators, and those whom they ban."""

from piccolo.columns import Boolean

from backend.accounts import people
from backend.accounts.hooks import PersonBanned, PersonDeactivated
from backend.accounts.tables import PersonRow
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Write
from backend.errors import require
from backend.friends.updates import tell_followers
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode


async def ban(write: Write, person: str) -> None:
    """Their tokens stay, so that each device is told `banned`."""
    require(not (await people.with_id(person)).moderator, ErrorCode.NOT_ALLOWED)
    await PersonRow.update(banned=True).where(PersonRow.id == person)
    write.broadcast(person_topic(person), Stale())
    await write.emit(PersonDeactivated(person))
    await write.emit(PersonBanned(person, for_good=True, for_cheating=True))


async def lift_ban(write: Write, person: str) -> None:
    await people.with_id(person)
    await PersonRow.update(banned=False).where(PersonRow.id == person)
    tell_followers(write, person)


async def set_moderator(_: Write, name: str, *, appointed: bool) -> None:
    person = await people.named(name)
    require(not people.as_me(person).guest, ErrorCode.ACCOUNT_NEEDED)
    await PersonRow.update(moderator=appointed).where(PersonRow.id == person.id)


async def everyone_who_is(flag: Boolean) -> list[Person]:
    """`flag` is `PersonRow.banned` or `PersonRow.moderator`."""
    rows = PersonRow.select(PersonRow.id, PersonRow.name, PersonRow.avatar).where(flag.eq(True))
    return [Person(**row) for row in await rows.order_by(PersonRow.name_key)]
