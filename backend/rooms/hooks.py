"""What happens in a room, announced inside the transaction to the features that subscribe.

The first four come before the room is stored. A listener may replace their `record`, and its change
then goes out in the same event: that is how a rating arrives with the winning move.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from backend.rooms.record import Record


@dataclass
class RoomOpened:
    """It waits for a second player."""

    record: Record


@dataclass
class RoomChanging:
    """Any step, even one that has changed nothing so far. `old` is None for a new room."""

    old: Record | None
    record: Record


@dataclass
class GameStarted:
    """`record.source` says how it came about."""

    record: Record


@dataclass
class GameFinished:
    """A game that was aborted has no result."""

    record: Record


@dataclass(frozen=True)
class RoomChanged:
    """It has been stored. `by` is whose action this was, where that matters to an offer."""

    old: Record | None
    new: Record
    by: str | None = None


@dataclass(frozen=True)
class PlainMovesPlayed:
    """In place of all other hooks, for `plain_moves`. A listener may broadcast, but not write."""

    records: Sequence[Record]


@dataclass(frozen=True)
class ConditionalMovePlayed:
    record: Record
    owner: str


@dataclass(frozen=True)
class ChatPosted:
    record: Record
    author: str


@dataclass(frozen=True)
class RoomViewed:
    """The room has come onto this person's screen."""

    room: str
    person: str
