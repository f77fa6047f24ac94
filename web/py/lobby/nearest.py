"""Which open game is most like the one that a player wants. Pure."""

from collections.abc import Iterable
from math import log2

from msgspec.structs import replace

from backend.wire.clocks import TimeControl
from backend.wire.lobby import OpenGame, Seek
from backend.wire.rooms import Settings

_USUAL_MOVES = 20
_NO_CLOCK_SECONDS = 3600


def nearest(wish: Seek, games: Iterable[OpenGame], *, may_be_rated: bool) -> OpenGame | None:
    """A game of days is never offered for one of minutes."""
    possible = (
        game
        for game in games
        if _is_slow(game.settings.clock) == _is_slow(wish.clock)
        and (may_be_rated or not game.settings.rated)
    )
    return min(possible, key=lambda game: distance(wish, game), default=None)


def is_twin(own: Settings, game: OpenGame) -> bool:
    """Whether `game` is a room that gives the host of `own` all that they asked for."""
    other = game.settings
    sides = {own.side, other.side}
    gets_side = own.side == "random" or sides == {"x", "o"}
    return gets_side and not game.is_seek and replace(other, side=own.side) == own


def distance(wish: Seek, game: OpenGame) -> float:
    """One for a clock that is twice as long, or half."""
    other = game.settings
    return (
        abs(log2(_seconds(other.clock) / _seconds(wish.clock)))
        + 0.1 * (other.clock != wish.clock)
        + 1.5 * (other.opening is not wish.opening)
        + 2 * (other.rated != wish.rated)
        + abs(other.size - wish.size) / 2
    )


def _is_slow(clock: TimeControl | None) -> bool:
    return bool(clock and clock.days)


def _seconds(clock: TimeControl | None) -> float:
    """What a player has for a game of the usual length."""
    if not clock:
        return _NO_CLOCK_SECONDS
    each = clock.increment + (clock.per_move or 0) + (clock.days or 0) * 24 * 3600
    return (clock.seconds or 0) + _USUAL_MOVES * each
