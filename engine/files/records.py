"""A game as it was read, with what the reader should be told about it."""

import unicodedata
from dataclasses import dataclass, field
from enum import Enum

from engine.files.sgf_grammar import Tree
from engine.rules import Game, Outcome

_LONGEST_NAME = 100
_RESULTS = {
    Outcome.X: "a win for X",
    Outcome.O: "a win for O",
    Outcome.DRAW: "a draw",
    None: "undecided",
}


class Remark(Enum):
    RESULT_DIFFERS = "result-differs"
    PLAYED_ON = "played-on"
    STARTS_LATER = "starts-later"
    LEFT_OUT = "left-out"
    ILLEGAL_LAST_MOVE = "illegal-last-move"
    GAMES_SKIPPED = "games-skipped"


@dataclass(frozen=True)
class Note:
    remark: Remark
    move: int | None = None
    """The file's move, from 1, that is illegal, or after which the game ends or starts.

    0 is the set-up position.
    """
    dropped: int | None = None
    """How many stones the file adds after the win, or how many of its games cannot be read."""
    claimed: Outcome | None = None
    actual: Outcome | None = None
    point: str | None = None
    """The illegal move: like `h8`, or as the file writes it if it is off the board."""

    def __str__(self) -> str:
        if self.remark is Remark.LEFT_OUT:
            return "Some variations, comments or marks break the rule or a limit, and are left out."
        if self.remark is Remark.ILLEGAL_LAST_MOVE:
            return f"The file ends with an illegal move {self.move}, {self.point}, left out here."
        if self.remark is Remark.GAMES_SKIPPED:
            return f"{self.dropped} of the file's games cannot be read."
        if self.remark is Remark.RESULT_DIFFERS:
            return (
                f"The file records {_RESULTS[self.claimed]}, "
                f"but under the Vietnamese rule the game is {_RESULTS[self.actual]}."
            )
        if self.remark is Remark.PLAYED_ON:
            when = f"at move {self.move}" if self.move else "in the set-up position"
            return (
                f"Under the Vietnamese rule the game is {_RESULTS[self.actual]} {when}. "
                f"The file plays on for {self.dropped} more, left out here."
            )
        return (
            f"The file has a pass or added stones after move {self.move}, "
            "so the game starts from the position there."
        )


@dataclass(frozen=True)
class Record:
    game: Game
    x_name: str | None = None
    o_name: str | None = None
    notes: tuple[Note, ...] = ()
    tree: Tree | None = field(default=None, compare=False, repr=False, kw_only=True)
    """Of an SGF game, for `read_study`."""


def tidy_name(name: str | None) -> str | None:
    """A name on one printable line. Files write `?` for a name that they do not know."""
    spaced = " ".join((name or "").split())[:_LONGEST_NAME]
    printable = "".join(filter(str.isprintable, spaced))
    tidy = unicodedata.normalize("NFC", " ".join(printable.split()))
    return None if tidy in ("", "?") else tidy
