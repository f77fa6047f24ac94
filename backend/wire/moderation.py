"""Muting, blocking and reporting."""

from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.chat import Said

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
    """`user` is an id. What they said in `room`, or the title of their `puzzle`, is evidence."""

    user: str
    offence: Offence
    note: str = ""
    room: str | None = None
    puzzle: str | None = None


class ReportedPuzzle(Struct, frozen=True):
    id: str
    title: str


class Report(Struct, frozen=True):
    id: str
    at: float
    reporter: Person
    accused: Person
    offence: Offence
    note: str
    chat: tuple[Said, ...]
    puzzle: ReportedPuzzle | None
