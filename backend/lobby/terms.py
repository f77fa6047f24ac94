"""What a seek and a listed room have in common."""

from functools import lru_cache

import msgspec

from backend.wire.lobby import Seek
from backend.wire.rooms import Settings


def room_for(terms: Seek) -> Settings:
    return Settings(
        size=terms.size, rated=terms.rated, clock=terms.clock, listed=True, opening=terms.opening
    )


def terms_of(room: Settings) -> Seek:
    return Seek(room.size, room.rated, room.clock, room.opening)


def as_text(room: Settings) -> str:
    """Equal for rooms that the same seek would take."""
    return msgspec.json.encode(terms_of(room)).decode()


@lru_cache(maxsize=256)
def from_text(text: str) -> Seek:
    return msgspec.json.decode(text, type=Seek)
