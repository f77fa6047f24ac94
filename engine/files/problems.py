"""Why a game cannot be read or written, in fields that the page can translate."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias


class Problem(Enum):
    TOO_LARGE = "too-large"
    TOO_DEEP = "too-deep"
    TOO_MANY_GAMES = "too-many-games"
    NO_GAME = "no-game"
    LINK_WITHOUT_MOVES = "link-without-moves"
    RENLIB = "renlib"
    UNREADABLE = "unreadable"
    CUT_OFF = "cut-off"
    UNSUPPORTED_SIZE = "unsupported-size"
    OFF_BOARD = "off-board"
    REPEATED_POINT = "repeated-point"
    OUT_OF_TURN = "out-of-turn"
    STONE_REMOVED = "stone-removed"
    NEEDS_SGF = "needs-sgf"


_MESSAGES = {
    Problem.TOO_LARGE: "the file holds more than 1 MB",
    Problem.TOO_DEEP: "variations are nested more than 1,000 deep",
    Problem.TOO_MANY_GAMES: "the file holds more than 10,000 games",
    Problem.NO_GAME: (
        "found no game: expected moves such as 'h8 i9', a link with moves, "
        "SGF, PlayOK text, .psq, .rec, .sav or RIF"
    ),
    Problem.LINK_WITHOUT_MOVES: "the link holds no moves: download the game, and open that file",
    Problem.RENLIB: "this is a RenLib opening library, not a game",
    Problem.UNREADABLE: "cannot make sense of {text!r}",
    Problem.CUT_OFF: "the game is cut off",
    Problem.UNSUPPORTED_SIZE: "the board is {size}, and only 10x10, 15x15 and 20x20 are supported",
    Problem.OFF_BOARD: "{point} is off the {size} board",
    Problem.REPEATED_POINT: "{point} is already taken",
    Problem.OUT_OF_TURN: "{point} is a second move in a row by one side",
    Problem.STONE_REMOVED: "{point} is cleared during play, and stones are never removed",
    Problem.NEEDS_SGF: "only SGF can hold a game that starts from a set-up position",
}
_LONGEST_QUOTE = 30


@dataclass(eq=False)
class GameFileError(ValueError):
    """`game`, `line` and `move` count from 1, and are None where they do not apply."""

    problem: Problem
    line: int | None = None
    move: int | None = None
    point: str | None = None
    """Like `h8`, or as the file writes it if it is off the board."""
    size: str | None = None
    """Like `19x19`."""
    text: str | None = None
    """The start of what could not be read."""
    game: int | None = None
    """Set if the file has several."""

    def __post_init__(self) -> None:
        self.text = self.text and self.text[:_LONGEST_QUOTE]

    def __str__(self) -> str:
        message = _MESSAGES[self.problem].format(point=self.point, size=self.size, text=self.text)
        places = {"game": self.game, "line": self.line, "move": self.move}
        place = ", ".join(f"{name} {number}" for name, number in places.items() if number)
        return f"{place}: {message}" if place else message


OnError: TypeAlias = Callable[[GameFileError], None] | None
"""Told of a game that cannot be read, after which the reader goes on. With None, it raises."""


@contextmanager
def one_game(on_error: OnError) -> Iterator[None]:
    """Hands a game's error to `on_error`. A file that is too large is not one game's fault."""
    try:
        yield
    except GameFileError as error:
        if on_error is None or error.problem is Problem.TOO_LARGE:
            raise
        on_error(error)
