"""What an outage does to a game: no one is charged for it, on the clock or as absent. Pure."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from backend.cluster.outages import Outage
from backend.rooms import clock, first_move
from backend.rooms.record import Record
from backend.wire.clocks import Pace
from backend.wire.rooms import Seat, Status
from engine.rules import Side

# For a page that has connected again to draw the position, and its player to see it.
RESUMES_AFTER = 2.0
# Nodes differ on the time by far less.
_FAR_AHEAD = 60.0


def counting_since(record: Record) -> float | None:
    """An outage that ended before this cannot have cost the game anything."""
    room = record.room
    if room.status is not Status.PLAYING:
        return None
    times = [room.first_move.since if room.first_move else room.clocks and room.clocks.since]
    if room.settings.pace is Pace.LIVE:
        times += [
            max(seat.away_since, record.excused_until)
            for seat in room.seats
            if seat.away_since is not None
        ]
    return min((time for time in times if isinstance(time, int | float)), default=None)


def after_outages(record: Record, outages: Iterable[tuple[Outage, Collection[Side]]]) -> Record:
    """Each comes with the sides that it cut off, whose live clocks then wait for them.

    They must be in the order that they began. The same ones again change nothing.
    """
    read_at = record.room.clocks.since if record.room.clocks else 0
    for outage, cut_off in outages:
        record = _after_outage(record, outage, cut_off, read_at)
    return record


def returned(record: Record, user: str | None, now: float) -> Record:
    """The player has connected again, so their clock need wait no longer."""
    room, seat = record.room, record.room.seat_of(user)
    if not (seat and seat.side in record.held and room.status is Status.PLAYING and room.clocks):
        return record
    held = record.held | {seat.side: min(record.held[seat.side], now + RESUMES_AFTER)}
    return replace(record, held=held).changed(clocks=clock.held(room.clocks, held))


def left_again(record: Record, user: str | None, until: float, now: float) -> Record:
    """In the rush after an outage, a player who has been back may lose their connection again."""
    room, seat = record.room, record.room.seat_of(user)
    is_running = room.status is Status.PLAYING and room.settings.pace is Pace.LIVE
    if not (is_running and room.clocks and seat and seat.side and seat.away_since is not None):
        return record
    clocks = room.clocks
    if clocks.running is seat.side:
        clocks = clock.paused(clocks, max(until, clocks.paused_until or 0), now)
    return replace(record, held=record.held | {seat.side: until}).changed(clocks=clocks)


def after_clock_set_back(record: Record, now: float) -> Record:
    """A clock that was last read before the site's time was set back would not run until then."""
    room = record.room
    if room.status is not Status.PLAYING:
        return record
    if room.first_move and room.first_move.since > now + _FAR_AHEAD:
        record = record.changed(first_move=first_move.awaited(now))
    if room.clocks and room.clocks.since > now + _FAR_AHEAD:
        clocks = replace(room.clocks, since=now, paused_until=None)
        record = replace(record, held={}).changed(clocks=clocks)
    return record


def _after_outage(
    record: Record, outage: Outage, cut_off: Collection[Side], read_at: float
) -> Record:
    room, (down, up, grace, _) = record.room, outage
    is_live = room.settings.pace is Pace.LIVE

    if is_live:
        record = _with_absences_excused(record, outage, cut_off)
    if wait := room.first_move:
        if grace and up > wait.since:
            # The clocks start with the other player's first move, perhaps before this one is back.
            record = _with_holds(record, cut_off, up + grace)
        return record.changed(first_move=first_move.after_outage(wait, down, up, grace))
    if not room.clocks or up <= read_at:
        return record
    clocks = clock.after_outage(room.clocks, down, max(up, room.clocks.since))
    if not (is_live and grace):
        return record.changed(clocks=clocks)
    record = _with_holds(record, cut_off, up + grace)
    return record.changed(clocks=clock.held(clocks, record.held))


def _with_holds(record: Record, sides: Collection[Side], until: float) -> Record:
    held = {side: max(until, record.held.get(side, 0)) for side in sides}
    return replace(record, held=record.held | held)


def _with_absences_excused(record: Record, outage: Outage, cut_off: Collection[Side]) -> Record:
    """An absence starts afresh after an outage that closed sockets, and skips a shorter one."""

    def excused(seat: Seat) -> Seat:
        if seat.side not in cut_off or seat.away_since is None or seat.away_since >= outage.up:
            return seat
        skipped = max(outage.up - max(outage.down, seat.away_since, record.excused_until), 0)
        return replace(seat, away_since=outage.up if outage.grace else seat.away_since + skipped)

    new = record.with_seats(excused)
    return new if new == record else replace(new, excused_until=max(outage.up, new.excused_until))
