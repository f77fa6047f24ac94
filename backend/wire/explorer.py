"""The opening explorer."""

from msgspec import Struct

from backend.wire.accounts import Person
from engine.rules import Outcome

# How many of a game's first moves are counted.
OPENING_MOVES = 12


class Tally(Struct, frozen=True):
    x_wins: int = 0
    draws: int = 0
    o_wins: int = 0

    @property
    def games(self) -> int:
        return self.x_wins + self.draws + self.o_wins


class PlayedMove(Struct, frozen=True):
    """It stands for every move that is alike by symmetry."""

    move: str
    tally: Tally


class ExampleGame(Struct, frozen=True):
    """The game itself may be a turn or a mirror image of the position that was asked for."""

    id: str
    move: str
    x: Person
    o: Person
    result: Outcome
    ended_at: float


class Explored(Struct, frozen=True):
    """`moves` has the most played first. `tally` also counts those too rare to be listed."""

    tally: Tally
    moves: tuple[PlayedMove, ...]
    games: tuple[ExampleGame, ...]
