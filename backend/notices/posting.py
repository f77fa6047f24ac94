"""Making notices, in the transaction of the change that they tell of."""

from msgspec import to_builtins

from backend.accounts.topics import home_topic
from backend.cluster.bus import Stale
from backend.cluster.node import Write
from backend.codes import new_id
from backend.database.current import DB
from backend.notices import triggers
from backend.notices.inbox import RoomNoticesChanged
from backend.notices.push import outbox
from backend.notices.tables import NoticeRow
from backend.notices.triggers import NoticeChanges, NoticeContent
from backend.relations import strangers
from backend.rooms.hooks import ChatPosted, ConditionalMovePlayed, RoomChanged
from backend.rooms.record import Record
from backend.wire.notices import PERSONAL, NoticeKind, Subject
from backend.wire.rooms import Status

# Messages with less than this between them make one push.
CHAT_PAUSE = 3600

_LOOKING = "SELECT person FROM visit WHERE room = ? AND person IN (?, ?) AND looking"
_IGNORES = "SELECT 1 FROM ignoring WHERE person = ? AND other = ?"
_THEIRS = "person = ? AND room = ? AND subject = ?"


async def post_change(write: Write, hook: RoomChanged) -> None:
    await _post(write, hook.new, triggers.between(hook.old, hook.new, hook.by))


async def post_conditional_move(write: Write, hook: ConditionalMovePlayed) -> None:
    """If the move ended the game, that is the greater news."""
    if hook.record.to_move:
        played = NoticeContent(NoticeKind.CONDITIONAL_MOVE, point=hook.record.room.moves[-1])
        await _post(write, hook.record, {(hook.owner, Subject.GAME): played})


async def post_chat(write: Write, hook: ChatPosted) -> None:
    record, room, author = hook.record, hook.record.room, hook.author
    if not (room.game and room.seat_of(author)):
        return
    reader = _other_than(author, record)
    if await strangers.shuts_out(reader, author):
        return
    theirs = reader, room.id, Subject.CHAT.value
    # The last notice is still there only if they have neither looked since, nor muted the author.
    going_on = f"UPDATE notice SET at = ?, read = FALSE WHERE {_THEIRS} AND at > ? RETURNING id"
    if await DB.run(going_on, write.now, *theirs, write.now - CHAT_PAUSE):
        write.broadcast(home_topic(reader), Stale())
    else:
        await _post(write, record, {(reader, Subject.CHAT): NoticeContent(NoticeKind.CHAT)})


async def _post(write: Write, record: Record, changes: NoticeChanges) -> None:
    if not changes:
        return
    room = record.room
    looking = await DB.run(_LOOKING, room.id, room.host.id, record.opponent)
    # One who is looking has no notice to clear, so a move that both see costs only that read.
    elsewhere = {person for person, _ in changes} - {row["person"] for row in looking}
    for (person, subject), content in changes.items():
        if person in elsewhere:
            await DB.run(f"DELETE FROM notice WHERE {_THEIRS}", person, room.id, subject.value)
            if content and await _would_hear(person, record, content.kind):
                await _add(person, subject, record, content, write.now)
            goes_on = room.status is Status.PLAYING
            write.broadcast(home_topic(person), RoomNoticesChanged(room.id) if goes_on else Stale())


async def _would_hear(person: str, record: Record, kind: NoticeKind) -> bool:
    seat = record.room.seat_of(person)
    if seat and seat.user.name is None:
        # They have deleted themselves, and nothing more may be kept about them.
        return False
    return kind not in PERSONAL or not await DB.run(_IGNORES, person, _other_than(person, record))


async def _add(
    person: str, subject: Subject, record: Record, content: NoticeContent, now: float
) -> None:
    notice = new_id()
    await NoticeRow.insert_values(
        id=notice,
        person=person,
        room=record.room.id,
        subject=subject,
        other=_other_than(person, record),
        at=now,
        read=False,
        **to_builtins(content),
    )
    await outbox.add(notice, person, now, triggers.useful_until(record, content.kind, now))


def _other_than(person: str, record: Record) -> str:
    (other,) = set(record.people) - {person}
    return other
