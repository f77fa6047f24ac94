"""Tells followers who have asked for it that someone is looking for a game."""

from backend.cluster.node import Write
from backend.database.current import DB
from backend.friends.privacy import privacy_of
from backend.lobby.hooks import GameSought
from backend.notices import seek_alerts
from backend.wire.notices import NoticeKind

# Other writes wait while these are told. The rest are told of the next seek.
TOLD_AT_ONCE = 100
_UNTOLD = (
    "SELECT follow.person FROM follow JOIN seek_alert ON seek_alert.person = follow.person"
    " WHERE follow.other = ? AND NOT EXISTS (SELECT 1 FROM notice WHERE"
    " notice.person = follow.person AND notice.other = follow.other AND kind = ? AND at > ?)"
    " LIMIT ?"
)


async def alert_followers(write: Write, hook: GameSought) -> None:
    seeker, since = hook.person, write.now - seek_alerts.REPEATS_AFTER
    untold = await DB.run(_UNTOLD, seeker, NoticeKind.FRIEND_SEEKING.value, since, TOLD_AT_ONCE)
    if untold and not (await privacy_of(seeker)).hide_presence:
        for row in untold:
            await seek_alerts.post(write, row["person"], seeker)
