"""Hiding one's presence, and taking challenges only from those one follows."""

from msgspec.structs import asdict

from backend.cluster.node import Write
from backend.errors import require
from backend.friends.following import follows
from backend.friends.tables import PrivacyRow
from backend.friends.updates import tell_followers
from backend.rooms.hooks import RoomOpened
from backend.wire.errors import ErrorCode
from backend.wire.friends import Privacy


async def privacy_of(person: str) -> Privacy:
    row = await PrivacyRow.objects().where(PrivacyRow.person == person).first()
    return Privacy(row.hide_presence, row.limit_challenges) if row else Privacy()


async def save(write: Write, person: str, wish: Privacy) -> None:
    await erase(person)
    if wish != Privacy():
        await PrivacyRow.insert(PrivacyRow(person=person, **asdict(wish)))
    tell_followers(write, person)


async def check_challenge(_: Write, hook: RoomOpened) -> None:
    room = hook.record.room
    if room.invited and (await privacy_of(room.invited.id)).limit_challenges:
        require(await follows(room.invited.id, room.host.id), ErrorCode.NO_CHALLENGES)


async def erase(person: str) -> None:
    await PrivacyRow.delete().where(PrivacyRow.person == person)
