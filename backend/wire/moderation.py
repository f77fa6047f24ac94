"""Muting, blocking and reporting."""

from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.chat import Said
from engine.rules import Outcome

NOTE_MAX = 1000


class Distance(Enum):
    """A mute hides someone's chat. A block also keeps the two from playing each other."""

    MUTE = "mute"
    BLOCK = "block"


class Ignore(Struct, frozen=True):
    distance: Distance


class Ignored(Struct, frozen=True):
    user: Person
    distance: Distance


class Offence(Enum):
    ABUSE = "abuse"
    CHEATING = "cheating"
    NAME = "name"
    SPAM = "spam"
    OTHER = "other"


class NewReport(Struct, frozen=True):
    """`user` is an id. What they said in `room`, or the title of their `puzzle`, is evidence.

    So is a finished `game` of theirs. Without one, the server finds the game that is meant.
    """

    user: str
    offence: Offence
    note: str = ""
    room: str | None = None
    puzzle: str | None = None
    game: str | None = None


class ReportedPuzzle(Struct, frozen=True):
    id: str
    title: str


class ReportedGame(Struct, frozen=True):
    """It has no `result` while it goes on."""

    id: str
    size: int
    rated: bool
    x: Person
    o: Person
    moves: tuple[str, ...]
    result: Outcome | None
    opening_stones: int


class Report(Struct, frozen=True):
    id: str
    at: float
    reporter: Person
    accused: Person
    offence: Offence
    note: str
    chat: tuple[Said, ...]
    puzzle: ReportedPuzzle | None
    game: ReportedGame | None = None
