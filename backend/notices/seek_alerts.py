"""The notice that someone whom a person follows is looking for a game."""

from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.database.current import DB
from backend.notices import inbox
from backend.notices.push import outbox
from backend.notices.tables import NoticeRow
from backend.wire.notices import NoticeKind

# For one seeker. By then the last notice is of no more use, and is deleted.
REPEATS_AFTER = 3600
# Notices with less than this between them make one push, whoever the seekers are.
PUSH_PAUSE = 600
PUSH_USEFUL_FOR = 300

_KIND = NoticeKind.FRIEND_SEEKING.value
_RECENT = "SELECT 1 FROM notice WHERE person = ? AND kind = ? AND at > ? LIMIT 1"


async def post(write: Write, person: str, seeker: str) -> None:
    await clear(write, person, seeker)
    is_too_soon = await DB.run(_RECENT, person, _KIND, write.now - PUSH_PAUSE)
    notice = NoticeRow(id=new_id(), person=person, kind=_KIND, other=seeker, at=write.now)
    await NoticeRow.insert(notice)
    if not is_too_soon:
        await outbox.add(notice.id, person, write.now, write.now + PUSH_USEFUL_FOR)
    write.broadcast(home_topic(person), Stale())


async def clear(write: Write, person: str, seeker: str) -> None:
    await inbox.delete(
        write, NoticeRow.person == person, NoticeRow.other == seeker, NoticeRow.kind == _KIND
    )


async def forget_old(node: Node) -> None:
    old = NoticeRow.kind == _KIND, NoticeRow.at < node.now() - REPEATS_AFTER
    await node.write(inbox.delete, *old)
