"""The course of a game, as pure steps from one record to the next."""

from msgspec.structs import replace

from backend.errors import RefusedError, require
from backend.rooms import clock, first_move, offers, openings
from backend.rooms.judging import board_of, judge
from backend.rooms.record import Record, Source
from backend.wire.clocks import Clocks, Pace, TimeControl
from backend.wire.elo import score
from backend.wire.errors import ErrorCode
from backend.wire.rights import both_have_played, rights
from backend.wire.rooms import Action, FirstMove, Move, Offer, Reason, Room, Seat, Status
from engine.openings.swap2 import Choice, Step
from engine.rules import Outcome, Side


def begin(record: Record, game: str, host_side: Side, source: Source, now: float) -> Record:
    """Every game starts here."""
    host, opponent = record.room.seats
    dealt = openings.dealt(record.room, game)
    record = replace(record, lag={}, reminded=False, held={}, source=source).changed(
        status=Status.PLAYING,
        seats=(
            replace(host, side=host_side, rating_change=None),
            replace(opponent, side=host_side.other, rating_change=None),
        ),
        game=game,
        moves=dealt,
        dealt=len(dealt),
        choices=(),
        absent=None,
        offers=(),
        cooldowns=(),
        result=None,
        reason=None,
    )
    record = replace(record, times=_full_times(record.room))
    return _with_full_clocks(record, now)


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
    require(side is room.actor, ErrorCode.WRONG_TURN)
    require(not room.offered, ErrorCode.CHOICE_NEEDED)
    require(sent.ply == len(room.moves), ErrorCode.WRONG_PLY)
    point, outcome = judge(room, sent.point)
    clocks, forgiven = room.clocks, record.lag
    if clocks and clocks.running and (control := room.settings.clock):
        # Nodes differ a little on the time, and a move may have waited through an outage.
        now = max(now, clocks.since)
        lag = clock.lag(clocks, now, sent.thought, so_far := forgiven.get(side, 0.0))
        if clocks.left(side, now - lag) <= 0:
            return _timed_out(record, now)
        clocks = clock.held(clock.after_move(side, control, clocks, now, lag), record.held)
        forgiven = forgiven | {side: so_far + lag}
    record = replace(
        record,
        room=replace(room, clocks=clocks, moves=(*room.moves, point)),
        lag=forgiven,
        reminded=False,
        # Whoever has moved is back from any outage.
        held={other: until for other, until in record.held.items() if other is not side},
        times=_times_with(record, clocks, side),
    )
    record = offers.after_move(record, side, now)
    if seat.away_since is not None:
        record = _with_last_activity(record, side, now)
    if room.first_move or room.step is not Step.PLAY:
        record = _with_full_clocks(record, now)
    if outcome:
        return _end(record, outcome, Reason.LINE if outcome.winner else Reason.FULL_BOARD, now)
    return record


def has_made(room: Room, side: Side | None, sent: Move) -> bool:
    is_theirs = side is not None and room.placer(sent.ply) is side
    return is_theirs and room.moves[sent.ply] == sent.point.lower()


def act(
    record: Record,
    user: str | None,
    action: Action,
    next_game: str,
    now: float,
    about: Offer | None = None,
) -> Record:
    """An answer to the offer that it is `about` is harmless when it comes twice, or too late."""
    room = record.room
    may = rights(room, user)
    require(room.seat_of(user) or Action.CLOSE in may.actions, ErrorCode.NOT_A_PLAYER)
    require(not about or action in (about.action, Action.DECLINE), ErrorCode.NOT_ALLOWED)
    if about and about not in room.offers:
        return record
    require(may.allows(action, now), ErrorCode.NOT_ALLOWED)
    if (expired := expire(record, now)) is not record:
        return expired
    if action is Action.JOIN:
        return record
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
            return offers.dropped(record, [about] if about else room.offers, now)
        case Action.TAKE_X | Action.TAKE_O | Action.PLACE_TWO:
            record = _with_last_activity(record, may.side, now)
            return _with_full_clocks(openings.chosen(record, Choice(action.value)), now)
    if (offer := Offer(action, may.side.other)) in room.offers:
        return _accept(record, offer, next_game, now)
    return record.changed(offers=(*room.offers, Offer(action, may.side)))


def give_up(record: Record, user: str, now: float) -> Record:
    """The mildest way out for someone who will not be back."""
    room, side = record.room, rights(record.room, user).side
    if room.tournament and room.status is Status.PLAYING and not both_have_played(room):
        return abandon(record, now).changed(absent=side)
    for action in (Action.CLOSE, Action.ABORT, Action.RESIGN):
        if rights(room, user).allows(action, now):
            return act(record, user, action, "", now)
    return record


def abandon(record: Record, now: float) -> Record:
    return _end(record, None, Reason.ABORTED, now)


def adjudicate(record: Record, loser: str | None, now: float) -> Record:
    """Ends a game from outside, if it is not over. With no `loser` it has no result."""
    if record.room.status is not Status.PLAYING:
        return record
    if loser is None:
        return abandon(record, now)
    if not (side := rights(record.room, loser).side):
        raise RefusedError(ErrorCode.NOT_A_PLAYER)
    return _lost(record, side, Reason.LEFT, now)


def expire(record: Record, now: float) -> Record:
    if record.deadline is None or now < record.deadline:
        return record
    if record.room.status is Status.WAITING:
        return _close(record, Reason.EXPIRED)
    return _timed_out(record, now)


def remind(record: Record, now: float) -> Record:
    due = record.reminder_at is not None and record.reminder_at <= now
    return replace(record, reminded=True) if due else record


def _with_full_clocks(record: Record, now: float) -> Record:
    """A live clock waits until both have played. A tournament waits no longer for want of one."""
    room, control = record.room, record.room.settings.clock
    if room.settings.pace is Pace.LIVE and not both_have_played(room):
        wait = first_move.awaited(now) if control or room.tournament else None
        return record.changed(clocks=control and clock.unstarted(control, now), first_move=wait)
    if not control:
        return record.changed(first_move=None)
    clocks = replace(clock.started(control, now), running=room.actor)
    return record.changed(clocks=clock.held(clocks, record.held), first_move=None)


def _full_times(room: Room) -> tuple[float, ...]:
    """Dealt stones cost no time."""
    control = room.settings.clock
    return (float(control.seconds),) * room.dealt if control and control.seconds else ()


def _times_with(record: Record, clocks: Clocks | None, mover: Side) -> tuple[float, ...]:
    """A game that began before times were kept goes on without them."""
    room, control = record.room, record.room.settings.clock
    if room.settings.rated or not (clocks and control and control.seconds):
        return ()
    if len(record.times) < len(room.moves):
        return ()
    return (*record.times, round(clocks.left(mover, clocks.since), 3))


def _take_back(record: Record, asker: Side, now: float) -> Record:
    """Both clocks go back to what they showed when the position first arose."""
    room, control = record.room, record.room.settings.clock
    ply = len(room.moves) - (2 if room.turn is asker else 1)
    back = replace(record, reminded=False, times=record.times[:ply])
    back = back.changed(moves=room.moves[:ply], offers=())
    if not (control and control.seconds and room.clocks) or not both_have_played(back.room):
        return _with_full_clocks(back, now)
    if back.times:
        had = {asker: back.times[-2], asker.other: back.times[-1]}
    else:
        had = _without_increments(
            room.clocks, control, [asker, asker.other][: len(room.moves) - ply]
        )
    clocks = Clocks(had[Side.X], had[Side.O], asker, now)
    return back.changed(clocks=clock.held(clocks, record.held))


def _without_increments(
    clocks: Clocks, control: TimeControl, movers: list[Side]
) -> dict[Side, float]:
    had = {side: clocks.left(side, clocks.since) for side in Side}
    return had | {side: max(had[side] - control.increment, 1.0) for side in movers}


def _timed_out(record: Record, now: float) -> Record:
    room = record.room
    if not both_have_played(room):
        missed = room.first_move or FirstMove(now, now)
        return abandon(record, now).changed(first_move=missed, absent=room.actor)
    if not board_of(room).has_room_to_win(room.turn.other):
        return _end(record, Outcome.DRAW, Reason.TIME, now)
    return _lost(record, room.turn, Reason.TIME, now)


def _with_last_activity(record: Record, side: Side, now: float) -> Record:
    """A player with no socket open counts as away from their last sign of life."""

    def noted(seat: Seat) -> Seat:
        is_away = seat.side is side and seat.away_since is not None
        return replace(seat, away_since=now) if is_away else seat

    return record.with_seats(noted)


def _accept(record: Record, offer: Offer, next_game: str, now: float) -> Record:
    room = record.room
    if offer.action is Action.DRAW:
        return _end(record, Outcome.DRAW, Reason.AGREED, now)
    if offer.action is Action.REMATCH:
        host_side = Side.O if room.seats[0].side is room.opener else Side.X
        return begin(record, next_game, host_side, Source.REMATCH, now)
    return _take_back(record, offer.by, now)


def _lost(record: Record, loser: Side, reason: Reason, now: float) -> Record:
    return _end(record, Outcome.won_by(loser.other), reason, now)


def _end(record: Record, result: Outcome | None, reason: Reason, now: float) -> Record:
    def scored(seat: Seat) -> Seat:
        return replace(seat, score=seat.score + score(result, seat.side)) if result else seat

    clocks = record.room.clocks
    return record.with_seats(scored).changed(
        status=Status.FINISHED,
        clocks=clocks and clock.stopped(clocks, now),
        first_move=None,
        offers=(),
        cooldowns=(),
        result=result,
        reason=reason,
    )


def _close(record: Record, reason: Reason) -> Record:
    return record.changed(status=Status.CLOSED, reason=reason)
