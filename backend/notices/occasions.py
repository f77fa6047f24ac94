"""Who is told what of a change to a room. Pure."""

from backend.rooms.clock import DAY
from backend.rooms.record import Record
from backend.wire.notices import NoticeKind
from backend.wire.rooms import Status

# Longer than this, and a push service may refuse the push.
USEFUL_FOR_MAX = 28 * DAY
GAME_OVER_USEFUL_FOR = 7 * DAY


def between(old: Record | None, new: Record, now: float) -> dict[str, NoticeKind | None]:
    """A notice replaces that person's last one for the room. None only clears it."""
    if old and old.course == new.course:
        reminded = new.reminded and not old.reminded
        return {new.to_move: NoticeKind.TIME_LOW} if reminded and new.to_move else {}
    told: dict[str, NoticeKind | None] = dict.fromkeys(new.people)
    if new.room.status is Status.FINISHED:
        return dict.fromkeys(told, NoticeKind.GAME_OVER)
    if not old:
        return {new.room.invited.id: NoticeKind.CHALLENGE} if new.room.invited else {}
    if old.room.status is Status.WAITING:
        # Quick pairing opens a room and fills it in one step, with both players at hand.
        if new.room.game and new.opened_at != now:
            told[new.room.host.id] = NoticeKind.JOINED
    elif new.to_move:
        told[new.to_move] = NoticeKind.YOUR_MOVE
    return told


def useful_until(record: Record, now: float) -> float:
    if record.room.status is Status.FINISHED:
        return now + GAME_OVER_USEFUL_FOR
    return min(record.due_at or now + DAY, now + USEFUL_FOR_MAX)
