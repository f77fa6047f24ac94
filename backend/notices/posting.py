"""Making notices, in the transaction of the change that they tell of."""

from msgspec import to_builtins

from backend.bus import Stale, home_topic
from backend.codes import new_id
from backend.database.conf import DB
from backend.node import Write
from backend.notices import occasions
from backend.notices.occasions import Occasion, Told
from backend.notices.tables import NoticeRow
from backend.push import outbox
from backend.rooms.record import Record
from backend.wire.notices import PERSONAL, NoticeKind, Subject

# Messages with less than this between them make one push.
CHAT_PAUSE = 3600

_LOOKING = "SELECT person FROM visit WHERE room = ? AND person IN (?, ?) AND looking"
_IGNORES = "SELECT 1 FROM ignoring WHERE person = ? AND other = ?"
_THEIRS = "person = ? AND room = ? AND subject = ?"


async def post(old: Record | None, new: Record, now: float, by: str | None = None) -> set[str]:
    """Gives those whose notices may have changed."""
    return await _post(new, occasions.between(old, new, now, by), now)


async def post_conditional_move(write: Write, record: Record, owner: str) -> None:
    """The last move was played for `owner`. If it ended the game, that is the greater news."""
    if record.to_move:
        played = Occasion(NoticeKind.CONDITIONAL_MOVE, point=record.room.moves[-1])
        await _announce(write, record, {(owner, Subject.GAME): played})


async def post_chat(write: Write, record: Record, author: str) -> None:
    room = record.room
    if not (room.game and room.seat_of(author)):
        return
    reader = _other_than(author, record)
    theirs = reader, room.id, Subject.CHAT.value
    # The last notice is still there only if they have neither looked since, nor muted the author.
    going_on = f"UPDATE notice SET at = ?, read = FALSE WHERE {_THEIRS} AND at > ? RETURNING id"
    if await DB.run(going_on, write.now, *theirs, write.now - CHAT_PAUSE):
        write.tell(home_topic(reader), Stale())
    else:
        await _announce(write, record, {(reader, Subject.CHAT): Occasion(NoticeKind.CHAT)})


async def _announce(write: Write, record: Record, told: Told) -> None:
    for person in await _post(record, told, write.now):
        write.tell(home_topic(person), Stale())


async def _post(record: Record, told: Told, now: float) -> set[str]:
    if not told:
        return set()
    room = record.room
    looking = await DB.run(_LOOKING, room.id, room.host.id, record.opponent)
    # One who is looking has no notice to clear, so a move that both see costs only that read.
    elsewhere = {person for person, _ in told} - {row["person"] for row in looking}
    for (person, subject), occasion in told.items():
        if person in elsewhere:
            await DB.run(f"DELETE FROM notice WHERE {_THEIRS}", person, room.id, subject.value)
            if occasion and await _would_hear(person, record, occasion.kind):
                await _add(person, subject, record, occasion, now)
    return elsewhere


async def _would_hear(person: str, record: Record, kind: NoticeKind) -> bool:
    seat = record.room.seat_of(person)
    if seat and seat.user.name is None:
        # They have deleted themselves, and nothing more may be kept about them.
        return False
    return kind not in PERSONAL or not await DB.run(_IGNORES, person, _other_than(person, record))


async def _add(
    person: str, subject: Subject, record: Record, occasion: Occasion, now: float
) -> None:
    notice = NoticeRow(
        id=new_id(),
        person=person,
        room=record.room.id,
        subject=subject.value,
        other=_other_than(person, record),
        at=now,
        **to_builtins(occasion),
    )
    await NoticeRow.insert(notice)
    await outbox.add(notice.id, person, now, occasions.useful_until(record, occasion.kind, now))


def _other_than(person: str, record: Record) -> str:
    (other,) = set(record.people) - {person}
    return other
