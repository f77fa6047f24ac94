"""What a player has just done. Screens call `App.publish`, and need not know who is listening."""

from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from engine.openings.rule import Opening
from engine.rules import Game, Outcome, Side
from puzzles.puzzle import Puzzle


@dataclass(frozen=True)
class PuzzleSolved:
    """Told each time that a puzzle is finished by the player's own moves."""

    puzzle: Puzzle
    clean: bool
    """Whether it was the first try at this puzzle, with no wrong move and no hint."""
    community: bool = False
    daily: date | None = None
    """Set only when it is today's daily puzzle."""
    own: bool = False
    """Whether the player published it."""


@dataclass(frozen=True)
class PuzzlePublished:
    id: str


@dataclass(frozen=True)
class LessonDone:
    """Told each time that the last of a lesson's exercises is solved."""

    id: str


@dataclass(frozen=True)
class GamePlayed:
    """Told of the first result of a game at this device. The server lists the online ones."""

    game: Game
    outcome: Outcome
    level: int | None
    """The computer's level, or None for two people."""
    side: Side
    helped: bool
    opening: Opening = Opening.FREE
    opening_stones: int = 0
    """How many of the first moves were dealt, or placed before the sides were taken."""


@dataclass(frozen=True)
class GameReviewed:
    game: Game


@dataclass(frozen=True)
class TournamentFinished:
    """Told whenever the player sees the final standings of a tournament that they stayed in."""

    id: str
    place: int
    """From 1."""
    players: int
    games: int
    """How many the player played. A bye or a forfeit is none."""


class AccountDeleted:
    """Told just before the device forgets the sign-in."""


PlayerEvent: TypeAlias = (
    PuzzleSolved
    | PuzzlePublished
    | LessonDone
    | GamePlayed
    | GameReviewed
    | TournamentFinished
    | AccountDeleted
)
