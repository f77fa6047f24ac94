"""What a new tournament may ask for."""

import unicodedata

import regex
from msgspec.structs import replace

from backend.accounts.names import name_key
from backend.errors import require
from backend.rooms import clock
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import (
    MINUTES_MAX,
    ROUNDS_MAX,
    STARTS_WITHIN,
    TOURNAMENT_NAME_MAX,
    Kind,
    NewTournament,
)
from engine.rules import SIZES

# A form gives the time to the minute, and takes a while to send.
_LATE_BY_MAX = 60
_CONTROL = regex.compile(r"\p{Cc}")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")


def checked(wish: NewTournament, now: float) -> NewTournament:
    """With its name as it is shown."""
    require(not _CONTROL.search(wish.name), ErrorCode.BAD_TITLE)
    name = " ".join(unicodedata.normalize("NFC", _DIRECTION.sub("", wish.name)).split())
    require(len(name) <= TOURNAMENT_NAME_MAX and name_key(name), ErrorCode.BAD_TITLE)
    if wish.kind is Kind.SWISS:
        length, most, other = wish.rounds, ROUNDS_MAX, wish.minutes
    else:
        length, most, other = wish.minutes, MINUTES_MAX, wish.rounds
    require(length and 1 <= length <= most and other is None, ErrorCode.BAD_TOURNAMENT)
    require(wish.size in SIZES, ErrorCode.BAD_SIZE)
    # Only a live clock makes sure that a round ends.
    require(wish.clock and clock.is_valid(wish.clock) and not wish.clock.days, ErrorCode.BAD_CLOCK)
    if wish.starts_at is not None:
        require(-_LATE_BY_MAX <= wish.starts_at - now <= STARTS_WITHIN, ErrorCode.BAD_START)
    return replace(wish, name=name)
