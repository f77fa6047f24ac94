from typing import Any

from backend.cluster.feature import Feature, On, PersonalData
from backend.cluster.node import Write
from backend.games.hooks import RatingRefunded
from backend.notices import daily, inbox, posting, preferences, refunds, routes, seek_alerts
from backend.notices.tables import DailyReminderRow, NoticeRow, PreferenceRow, SeekAlertRow
from backend.relations.hooks import RelationChanged, StrangersChanged
from backend.rooms.hooks import ChatPosted, ConditionalMovePlayed, RoomChanged, RoomViewed


async def _export(person: str) -> dict[str, Any]:
    return {
        "notices": tuple(await inbox.notices_of(person)),
        "preferences": await preferences.preferences_of(person),
    }


async def _erase(write: Write, person: str) -> None:
    await inbox.erase(write, person)
    await preferences.erase(person)


NOTICES = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RoomChanged, posting.post_change),
        On(ConditionalMovePlayed, posting.post_conditional_move),
        On(ChatPosted, posting.post_chat),
        On(RatingRefunded, refunds.post_refund),
        On(RoomViewed, inbox.clear_room),
        On(RelationChanged, inbox.clear_ignored),
        On(StrangersChanged, inbox.clear_strangers),
    ],
    jobs={inbox.forget_old: 3600, seek_alerts.forget_old: 600, daily.announce: 2},
    chores=[inbox.ERASE],
    bus_messages=[inbox.RoomNoticesChanged],
    personal_data=PersonalData(
        exported=[NoticeRow, PreferenceRow],
        erased=[PreferenceRow, DailyReminderRow, SeekAlertRow],
        # Their own notices are deleted. Their opponents' keep the id.
        anonymised=[NoticeRow],
        export=_export,
        erase=_erase,
    ),
)
