"""What happens in the lobby, announced inside the transaction."""

from dataclasses import dataclass

from backend.wire.lobby import Seek


@dataclass(frozen=True)
class PresenceChanged:
    """Their first home socket has opened, or their last one has gone, on any node."""

    people: tuple[str, ...]


@dataclass(frozen=True)
class GameSought:
    person: str
    terms: Seek
