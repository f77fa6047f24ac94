"""The players' clocks. Time is always an argument."""

from collections.abc import Mapping

from msgspec.structs import replace

from backend.wire.clocks import DAYS, INCREMENT_MAX, PER_MOVE_MAX, SECONDS_MAX, Clocks, TimeControl
from engine.rules import Side

DAY = 86400
LAG_PER_MOVE = 1.0
LAG_PER_GAME = 20.0


def is_valid(control: TimeControl) -> bool:
    match control:
        case TimeControl(seconds=int(seconds), per_move=None, days=None):
            return 1 <= seconds <= SECONDS_MAX and 0 <= control.increment <= INCREMENT_MAX
        case TimeControl(seconds=None, increment=0, per_move=int(per_move), days=None):
            return 1 <= per_move <= PER_MOVE_MAX
        case TimeControl(seconds=None, increment=0, per_move=None):
            return control.days in DAYS
    return False


def started(control: TimeControl, now: float) -> Clocks:
    return Clocks(_full(control), _full(control), Side.X, now)


def unstarted(control: TimeControl, now: float) -> Clocks:
    return replace(started(control, now), running=None)


def stopped(clocks: Clocks, now: float) -> Clocks:
    return Clocks(clocks.left(Side.X, now), clocks.left(Side.O, now), None, now)


def after_move(side: Side, control: TimeControl, clocks: Clocks, now: float, lag: float) -> Clocks:
    """Time for each move starts afresh. Time for the whole game carries on."""
    other = side.other
    if not control.seconds:
        return Clocks(_full(control), _full(control), other, now)
    own, theirs = clocks.left(side, now - lag) + control.increment, clocks.left(other, now)
    return Clocks(own, theirs, other, now) if side is Side.X else Clocks(theirs, own, other, now)


def lag_allowance(forgiven: float) -> float:
    """The most lag that is forgiven on a move, after `forgiven` so far in the game."""
    return max(0.0, min(LAG_PER_MOVE, LAG_PER_GAME - forgiven))


def lag(clocks: Clocks, now: float, thought: float | None, forgiven: float) -> float:
    """Only the player's device knows `thought`, hence the bound on what it can gain."""
    if thought is None:
        return 0.0
    return max(0.0, min(now - clocks.since - max(0.0, thought), lag_allowance(forgiven)))


def runs_out_at(clocks: Clocks, side: Side) -> float:
    return clocks.runs_from + clocks.left(side, clocks.since)


def after_outage(clocks: Clocks, down: float, up: float) -> Clocks:
    """As if no time had passed from `down` to `up`."""
    return replace(_read_at(clocks, down), since=up)


def held(clocks: Clocks, until: Mapping[Side, float]) -> Clocks:
    """The running clock waits until its side's time in `until`, unless it has run out."""
    side = clocks.running
    if not side or until.get(side, 0) <= clocks.since or not clocks.left(side, clocks.since):
        return clocks
    return replace(clocks, paused_until=until[side])


def paused(clocks: Clocks, until: float | None, now: float) -> Clocks:
    """Held from `now` to `until`, or with None let go. It is too late once the time has run out."""
    if until == clocks.paused_until or (clocks.running and not clocks.left(clocks.running, now)):
        return clocks
    return replace(_read_at(clocks, now), paused_until=until)


def _read_at(clocks: Clocks, now: float) -> Clocks:
    return replace(stopped(clocks, now), running=clocks.running, paused_until=clocks.paused_until)


def _full(control: TimeControl) -> float:
    return float(control.seconds or control.per_move or (control.days or 0) * DAY)
