"""The course of a game, as pure steps from one record to the next."""

from functools import lru_cache

from msgspec.structs import replace

from backend.refusals import RefusedError, require
from backend.rooms import clock
from backend.rooms.record import Record
from backend.wire.elo import score
from backend.wire.errors import ErrorCode
from backend.wire.rights import rights
from backend.wire.rooms import Action, Move, Offer, Reason, Room, Seat, Status
from engine.rules import (
    Board,
    InvalidPointError,
    OccupiedError,
    OffBoardError,
    Outcome,
    Point,
    Side,
)

# Each move reads all of its game's moves again.
_point = lru_cache(maxsize=512)(Point.parse)


def begin(record: Record, game: str, host_side: Side, now: float) -> Record:
    host, opponent = record.room.seats
    control = record.room.settings.clock
    return replace(record, lag={}, reminded=False).changed(
        status=Status.PLAYING,
        seats=(
            replace(host, side=host_side, rating_change=None),
            replace(opponent, side=host_side.other, rating_change=None),
        ),
        game=game,
        moves=(),
        clocks=control and clock.started(control, now),
        offers=(),
        result=None,
        reason=None,
    )


def move(record: Record, user: str | None, sent: Move, now: float) -> Record:
    """A move that comes too late is not made: it loses the game on time."""
    room = record.room
    if not (seat := room.seat_of(user)):
        raise RefusedError(ErrorCode.NOT_A_PLAYER)
    if not (side := seat.side):
        raise RefusedError(ErrorCode.NOT_STARTED)
    require(sent.game in (None, room.game), ErrorCode.GAME_OVER)
    if has_made(room, side, sent):
        return record
    require(room.status is Status.PLAYING, ErrorCode.GAME_OVER)
    require(side is room.turn, ErrorCode.WRONG_TURN)
    require(sent.ply == len(room.moves), ErrorCode.WRONG_PLY)
    point, outcome = _judge(room, sent.point)
    if room.clocks and (control := room.settings.clock):
        # Nodes differ a little on the time, and a move may have waited through an outage.
        now = max(now, room.clocks.since)
        forgiven = record.lag.get(side, 0.0)
        lag = clock.lag(room.clocks, now, sent.thought, forgiven)
        if room.clocks.left(side, now - lag) <= 0:
            return _lost(record, side, Reason.TIME, now)
        record = replace(record, lag=record.lag | {side: forgiven + lag}).changed(
            clocks=clock.after_move(side, control, room.clocks, now, lag)
        )
    record = replace(record, reminded=False)
    record = record.changed(
        moves=(*room.moves, str(point)),
        offers=tuple(offer for offer in room.offers if offer == Offer(Action.DRAW, side)),
    ).with_seats(lambda seat: _seen(seat, now) if seat.side is side else seat)
    if outcome:
        return _end(record, outcome, Reason.LINE if outcome.winner else Reason.FULL_BOARD, now)
    return record


def has_made(room: Room, side: Side | None, sent: Move) -> bool:
    theirs = range(0 if side is Side.X else 1, len(room.moves), 2)
    return sent.ply in theirs and room.moves[sent.ply] == sent.point.lower()


def act(record: Record, user: str | None, action: Action, next_game: str, now: float) -> Record:
    room = record.room
    may = rights(room, user)
    require(room.seat_of(user) or may.actions, ErrorCode.NOT_A_PLAYER)
    require(may.allows(action, now), ErrorCode.NOT_ALLOWED)
    if (expired := expire(record, now)) is not record:
        return expired
    if not may.side:
        return _close(record, Reason.CANCELLED if user == room.host.id else Reason.DECLINED)
    match action:
        case Action.RESIGN:
            return _lost(record, may.side, Reason.RESIGNED, now)
        case Action.CLAIM:
            return _lost(record, may.side.other, Reason.LEFT, now)
        case Action.ABORT:
            return _end(record, None, Reason.ABORTED, now)
        case Action.DECLINE:
            return record.changed(offers=())
    if (offer := Offer(action, may.side.other)) in room.offers:
        return _accept(record, offer, next_game, now)
    return record.changed(offers=(*room.offers, Offer(action, may.side)))


def give_up(record: Record, user: str, now: float) -> Record:
    """The mildest way out for someone who will not be back."""
    for action in (Action.CLOSE, Action.ABORT, Action.RESIGN):
        if rights(record.room, user).allows(action, now):
            return act(record, user, action, "", now)
    return record


def abandon(record: Record, now: float) -> Record:
    return _end(record, None, Reason.ABORTED, now)


def expire(record: Record, now: float) -> Record:
    if record.deadline is None or now < record.deadline:
        return record
    if record.room.status is Status.WAITING:
        return _close(record, Reason.EXPIRED)
    return _lost(record, record.room.turn, Reason.TIME, now)


def remind(record: Record, now: float) -> Record:
    due = record.reminder_at is not None and record.reminder_at <= now
    return replace(record, reminded=True) if due else record


def resume(record: Record, down: float, now: float) -> Record:
    """No one is charged for an outage that began at `down`, on the clock or as absent."""
    room = record.room
    if room.status is not Status.PLAYING:
        return record
    return record.changed(
        clocks=room.clocks and clock.after_outage(room.clocks, down, now)
    ).with_seats(lambda seat: _seen(seat, now))


def board_of(room: Room) -> Board:
    stones = list(map(_point, room.moves))
    return Board(room.size, frozenset(stones[::2]), frozenset(stones[1::2]), room.turn)


def _judge(room: Room, name: str) -> tuple[Point, Outcome | None]:
    try:
        point = Point.parse(name)
        return point, board_of(room).put(point, room.turn).outcome_after(point)
    except InvalidPointError:
        raise RefusedError(ErrorCode.BAD_POINT) from None
    except OffBoardError:
        raise RefusedError(ErrorCode.OFF_BOARD) from None
    except OccupiedError:
        raise RefusedError(ErrorCode.POINT_TAKEN) from None


def _seen(seat: Seat, now: float) -> Seat:
    """A player with no socket open counts as away from their last sign of life."""
    return seat if seat.away_since is None else replace(seat, away_since=now)


def _accept(record: Record, offer: Offer, next_game: str, now: float) -> Record:
    room = record.room
    if offer.action is Action.DRAW:
        return _end(record, Outcome.DRAW, Reason.AGREED, now)
    if offer.action is Action.REMATCH:
        return begin(record, next_game, Side.O if room.seats[0].side is Side.X else Side.X, now)
    control = room.settings.clock
    return replace(record, reminded=False).changed(
        moves=room.moves[: -2 if room.turn is offer.by else -1],
        clocks=control and room.clocks and clock.handed_to(offer.by, control, room.clocks, now),
        offers=(),
    )


def _lost(record: Record, loser: Side, reason: Reason, now: float) -> Record:
    return _end(record, Outcome.won_by(loser.other), reason, now)


def _end(record: Record, result: Outcome | None, reason: Reason, now: float) -> Record:
    def scored(seat: Seat) -> Seat:
        return replace(seat, score=seat.score + score(result, seat.side)) if result else seat

    clocks = record.room.clocks
    return record.with_seats(scored).changed(
        status=Status.FINISHED,
        clocks=clocks and clock.stopped(clocks, now),
        offers=(),
        result=result,
        reason=reason,
    )


def _close(record: Record, reason: Reason) -> Record:
    return record.changed(status=Status.CLOSED, reason=reason)
