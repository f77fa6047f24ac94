from typing import Any

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.feature import Feature, On, PersonalData
from backend.cluster.node import Write
from backend.friends import following, privacy, routes, seeking, updates
from backend.friends.tables import FollowRow, PrivacyRow
from backend.lobby.hooks import GameSought, PresenceChanged
from backend.relations.hooks import RelationChanged
from backend.rooms.hooks import RoomChanged, RoomOpened
from backend.wire.friends import FriendsData

_TABLES = (FollowRow, PrivacyRow)


async def _export(person: str) -> dict[str, Any]:
    data = FriendsData(await following.followed_by(person), await privacy.privacy_of(person))
    return {"friends": data}


async def _erase(write: Write, person: str) -> None:
    await following.erase(write, person)
    await privacy.erase(person)


FRIENDS = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RelationChanged, following.end_on_block),
        On(RoomOpened, privacy.check_challenge),
        On(GameSought, seeking.alert_followers),
        On(PresenceChanged, updates.after_presence),
        On(RoomChanged, updates.after_room_change),
        On(PersonRenamed, updates.after_renaming),
        On(PersonDeactivated, updates.after_deactivation),
    ],
    chores=[following.ERASE_FOLLOWERS],
    bus_messages=[updates.FollowedChanged],
    personal_data=PersonalData(_TABLES, _TABLES, _export, _erase),
)
