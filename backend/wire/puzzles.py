"""Community puzzles, and the puzzle rating."""

from enum import Enum
from typing import Literal

from msgspec import Struct

from backend.wire.accounts import Person
from engine.rules import Side
from puzzles.puzzle import Puzzle

TITLE_MAX = 60
LAST_PAGE = 10_000
# The longest that the server keeps a request waiting for its solver, the queue included.
SOLVER_SECONDS = 150


class NewPuzzle(Struct, frozen=True):
    title: str
    size: int
    x: tuple[str, ...]
    o: tuple[str, ...]
    to_move: Side


class CommunityPuzzle(Struct, frozen=True):
    """`score` is the sum of the votes. `vote` and `solved` are the caller's own."""

    puzzle: Puzzle
    title: str
    author: Person
    at: float
    score: int
    solves: int
    vote: int = 0
    solved: bool = False


class Order(Enum):
    NEW = "new"
    BEST = "best"
    EASIEST = "easiest"
    HARDEST = "hardest"


class PuzzlePage(Struct, frozen=True):
    puzzles: tuple[CommunityPuzzle, ...]
    more: bool


class Vote(Struct, frozen=True):
    """0 takes a vote back."""

    vote: Literal[-1, 0, 1]


class Try(Struct, frozen=True):
    """The moves of both sides in turn. A try that went wrong or had help is sent with none."""

    puzzle: str
    moves: tuple[str, ...] = ()


class RatedTry(Struct, frozen=True):
    """`rating` is the player's, after it."""

    puzzle: str
    solved: bool
    rating: int
    at: float


class PuzzleRating(Struct, frozen=True):
    rating: int
    tries: int


class PuzzleData(Struct, frozen=True):
    """One person's, for their export. `votes` and `solved` name community puzzles."""

    published: tuple[CommunityPuzzle, ...]
    votes: dict[str, int]
    solved: tuple[str, ...]
    tries: tuple[RatedTry, ...]
