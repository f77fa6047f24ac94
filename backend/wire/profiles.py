"""Ratings and finished games."""

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.clocks import Pace, TimeControl
from backend.wire.rooms import Reason
from engine.rules import Outcome


class Ratings(Struct, frozen=True):
    live: int
    correspondence: int
    puzzle: int


class RatingPoint(Struct, frozen=True):
    at: float
    rating: int


class Career(Struct, frozen=True):
    """The rated games at one pace. `history` has the rating after each of the latest."""

    games: int
    provisional: bool
    history: tuple[RatingPoint, ...]


class Profile(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    joined_at: float
    ratings: Ratings
    careers: dict[Pace, Career]
    puzzles: Career
    """Its `games` are first tries."""


class Contestant(Struct, frozen=True):
    """`rating` is from before the game. `rating_change` is None if the game did not count."""

    user: Person
    rating: int | None
    rating_change: int | None


class FinishedGame(Struct, frozen=True):
    id: str
    size: int
    rated: bool
    clock: TimeControl | None
    x: Contestant
    o: Contestant
    moves: tuple[str, ...]
    result: Outcome
    reason: Reason
    ended_at: float


class GamePage(Struct, frozen=True):
    """Newest first. Pass `next` as `before` to get the older ones."""

    games: tuple[FinishedGame, ...]
    next: str | None


class Leader(Struct, frozen=True):
    user: Person
    rating: int
    games: int
    provisional: bool
