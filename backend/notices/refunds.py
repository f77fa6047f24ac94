"""The notice that rating points have been given back. It names nobody, and is not pushed."""

from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.codes import new_id
from backend.games.hooks import RatingRefunded
from backend.notices.tables import NoticeRow
from backend.wire.notices import NoticeKind


async def post_refund(write: Write, hook: RatingRefunded) -> None:
    await NoticeRow.insert(
        NoticeRow(
            id=new_id(),
            person=hook.person,
            kind=NoticeKind.GAME_OVER,
            at=write.now,
            refund=hook.points,
        )
    )
    write.broadcast(home_topic(hook.person), Stale())
