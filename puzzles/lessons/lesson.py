"""The format of a lesson. Points are names, with spaces between them."""

from enum import Enum

from msgspec import Struct

from engine.reasons import Reason
from engine.rules import Board, Game, Point, Side
from puzzles.lessons.claims import Claim
from puzzles.puzzle import Theme

# A finger can hit these points on a phone without zooming.
SIZE = 10


def N_(message: str) -> str:  # noqa: N802
    """Marks a message for the catalogues. The page translates it when it is shown."""
    return message


def points(names: str) -> list[Point]:
    return [Point.parse(name) for name in names.split()]


class Diagram(Struct, frozen=True):
    x: str = ""
    o: str = ""
    turn: Side = Side.X

    @property
    def game(self) -> Game:
        return Game.from_board(Board.set_up(SIZE, points(self.x), points(self.o), self.turn))


class Step(Struct, frozen=True):
    """A sentence about the position after `moves`."""

    text: str
    claims: tuple[Claim, ...]
    start: Diagram | None = None
    """None goes on from the step before."""
    moves: str = ""


class Goal(Enum):
    WIN = "win"
    """Win within the exercise's `length`. It is played out to the winning stone."""
    DEFEND = "defend"
    """Leave O no forced win. After a counter-four, the defence goes on."""
    FAR_END = "far-end"
    """Stop a four without taking its winning point."""
    FOUR = "four"
    OPEN_THREE = "open-three"
    CENTRE = "centre"
    """Take an empty point that none is nearer the middle than."""
    TAKE_SIDE = "take-side"
    """Take the side that can force a win, as in Swap2. O is to move, and no stone is placed."""


class Exercise(Struct, frozen=True):
    """The player has X, and the move, unless the goal is to take a side."""

    goal: Goal
    start: Diagram
    answers: str
    """Every first move that is right. The hint gives the one listed first."""
    length: int = 0
    """For a win: X's moves, the winning stone included."""
    line: str = ""
    """For taking a side: play from here that ends in that side's win."""


class Lesson(Struct, frozen=True):
    id: str
    """It is in addresses and in stored progress, so it never changes."""
    title: str
    theme: Theme
    """The puzzles to go on with."""
    explains: tuple[Reason | Theme, ...]
    """The hints and the puzzles that link here."""
    steps: tuple[Step, ...]
    exercises: tuple[Exercise, Exercise, Exercise]

    def game_at(self, index: int) -> Game:
        """The game as the step with this index leaves it."""
        step = self.steps[index]
        game = step.start.game if step.start else self.game_at(index - 1)
        for point in points(step.moves):
            game = game.play(point)
        return game


class Chapter(Struct, frozen=True):
    title: str
    lessons: tuple[Lesson, ...]
