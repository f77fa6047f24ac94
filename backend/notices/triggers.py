"""Who is told what of a change to a room. Pure."""

from msgspec import Struct

from backend.rooms.clock import DAY
from backend.rooms.record import Record
from backend.wire.notices import NoticeKind, Result, Subject
from backend.wire.rooms import Action, Offer, Reason, Room, Status
from engine.rules import Side

# Longer than this, and a push service may refuse the push.
USEFUL_FOR_MAX = 28 * DAY
# For news that no clock outdates.
USEFUL_FOR = 7 * DAY


class NoticeContent(Struct, frozen=True):
    """What a `Notice` says, without the who, where and when."""

    kind: NoticeKind
    offer: Action | None = None
    result: Result | None = None
    reason: Reason | None = None
    point: str | None = None


# By person and subject. Content replaces their last notice on it, and None only clears that.
NoticeChanges = dict[tuple[str, Subject], NoticeContent | None]


def between(old: Record | None, new: Record, by: str | None = None) -> NoticeChanges:
    """`by` is whose action made the change, if anyone's did."""
    told: NoticeChanges = {(person, Subject.GAME): news for person, news in _game(old, new).items()}
    return told | _offers(old, new, by) if old else told


def useful_until(record: Record, kind: NoticeKind, now: float) -> float:
    if record.room.status in (Status.FINISHED, Status.CLOSED) or kind is NoticeKind.CHAT:
        return now + USEFUL_FOR
    return min(record.due_at or now + DAY, now + USEFUL_FOR_MAX)


def _game(old: Record | None, new: Record) -> dict[str, NoticeContent | None]:
    room = new.room
    if not old and room.tournament:
        return dict.fromkeys(new.people, NoticeContent(NoticeKind.PAIRED))
    if not old:
        return {room.invited.id: NoticeContent(NoticeKind.CHALLENGE)} if room.invited else {}
    if old.course == new.course:
        reminded = new.reminded and not old.reminded
        return {new.to_move: NoticeContent(NoticeKind.TIME_LOW)} if reminded and new.to_move else {}
    if room.status is Status.FINISHED:
        return {seat.user.id: _game_over(room, seat.side) for seat in room.seats}
    told: dict[str, NoticeContent | None] = dict.fromkeys(new.people)
    if old.room.status is Status.WAITING:
        if room.game:
            told[room.host.id] = NoticeContent(NoticeKind.JOINED)
        elif room.reason is Reason.DECLINED:
            told[room.host.id] = NoticeContent(NoticeKind.CHALLENGE_DECLINED)
    elif new.to_move:
        # In Swap2 a player takes several steps in a row, and needs no news of their own.
        if new.to_move != old.to_move:
            told[new.to_move] = NoticeContent(NoticeKind.YOUR_MOVE)
        if offer := _accepted(old.room, room):
            maker = old.room.seat_on(offer.by).user.id
            kind = NoticeKind.YOUR_MOVE if maker == new.to_move else NoticeKind.JOINED
            told[maker] = NoticeContent(kind, offer.action)
    return told


def _game_over(room: Room, side: Side | None) -> NoticeContent:
    result = None
    if room.result:
        winner = room.result.winner
        result = Result.WON if winner is side else Result.LOST if winner else Result.DRAWN
    return NoticeContent(NoticeKind.GAME_OVER, result=result, reason=room.reason)


def _accepted(old: Room, new: Room) -> Offer | None:
    if old.game != new.game:
        return next((offer for offer in old.offers if offer.action is Action.REMATCH), None)
    return Offer(Action.TAKEBACK, new.turn) if len(new.moves) < len(old.moves) else None


def _offers(old: Record, new: Record, by: str | None) -> NoticeChanges:
    told: NoticeChanges = {}
    if old.room.game and old.room.status is not new.room.status:
        told = {(person, Subject.ANSWER): None for person in new.people}
    for offer in old.room.offers:
        if offer not in new.room.offers:
            maker, asked = _parties(old.room, offer)
            told[asked, Subject(offer.action.value)] = None
            # A move turns an offer down too, but the news of the move says enough.
            if by == asked and old.course == new.course:
                told[maker, Subject.ANSWER] = NoticeContent(NoticeKind.OFFER_DECLINED, offer.action)
    for offer in new.room.offers:
        if offer not in old.room.offers:
            maker, asked = _parties(new.room, offer)
            told[asked, Subject(offer.action.value)] = NoticeContent(NoticeKind.OFFER, offer.action)
            told[maker, Subject.ANSWER] = None
    return told


def _parties(room: Room, offer: Offer) -> tuple[str, str]:
    return room.seat_on(offer.by).user.id, room.seat_on(offer.by.other).user.id
