"""Ratings and finished games."""

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.clocks import Pace, TimeControl
from backend.wire.rooms import Reason
from engine.openings.rule import Opening
from engine.rules import Outcome


class Ratings(Struct, frozen=True):
    live: int
    correspondence: int
    puzzle: int


class RatingPoint(Struct, frozen=True):
    at: float
    rating: int


class Career(Struct, frozen=True):
    """The rated games at one pace. `history` has the rating after each of the latest.

    While it is provisional, `opponents` is how many have counted towards establishing it.
    """

    games: int
    provisional: bool
    history: tuple[RatingPoint, ...]
    opponents: int = 0


class Profile(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    joined_at: float
    ratings: Ratings
    careers: dict[Pace, Career]
    puzzles: Career
    """Its `games` are first tries."""
    avatar: str | None = None


class Contestant(Struct, frozen=True):
    """`rating` is from before the game. `rating_change` is None if the game did not count."""

    user: Person
    rating: int | None
    rating_change: int | None


class FinishedGame(Struct, frozen=True):
    """The first `opening_stones` of the moves were dealt, or placed before sides were taken."""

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
    opening: Opening = Opening.FREE
    opening_stones: int = 0


class GamePage(Struct, frozen=True):
    """Newest first. Pass `next` as `before` to get the older ones."""

    games: tuple[FinishedGame, ...]
    next: str | None


class Leader(Struct, frozen=True):
    user: Person
    rating: int
    games: int
    provisional: bool
