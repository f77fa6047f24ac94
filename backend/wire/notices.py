"""What a person is told while they are not looking: in the inbox, and by push."""

from collections.abc import Callable
from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person

MINUTES_A_DAY = 24 * 60
DAILY_TAG = "daily"


class NoticeKind(Enum):
    YOUR_MOVE = "your_move"
    CHALLENGE = "challenge"
    JOINED = "joined"
    TIME_LOW = "time_low"
    GAME_OVER = "game_over"
    DAILY_PUZZLE = "daily_puzzle"


class Notice(Struct, frozen=True):
    """That of the daily puzzle has no `room` and no `other`."""

    id: str
    kind: NoticeKind
    room: str | None
    other: Person | None
    at: float
    read: bool

    @property
    def tag(self) -> str:
        """A newer notice with the same one replaces this."""
        return self.room or DAILY_TAG

    @property
    def link(self) -> str:
        return f"#/room/{self.room}" if self.room else "#/puzzles/daily"


class Read(Struct, frozen=True):
    """Marks as read the notices whose `at` is no later than `until`."""

    until: float


class QuietHours(Struct, frozen=True):
    """In minutes after midnight, in an IANA `zone` such as `Asia/Vientiane`."""

    start: int
    end: int
    zone: str


class NoticePreferences(Struct, frozen=True):
    """What is pushed, with a switch named after each kind. The inbox has every game's news.

    With no `language`, each device gets the one that it subscribed with. `daily_puzzle` needs the
    IANA `zone` whose mornings it keeps to.
    """

    your_move: bool = True
    challenge: bool = True
    joined: bool = True
    time_low: bool = True
    game_over: bool = True
    daily_puzzle: bool = False
    zone: str | None = None
    quiet: QuietHours | None = None
    language: str | None = None

    def wants(self, kind: NoticeKind) -> bool:
        return bool(getattr(self, kind.value))


def wording(notice: Notice, _: Callable[[str], str]) -> tuple[str, str]:
    """The title and the body, in the language of the gettext function `_`."""
    title, body = {
        NoticeKind.YOUR_MOVE: (_("Your move"), _("It is your move against {name}.")),
        NoticeKind.CHALLENGE: (_("A challenge"), _("{name} challenges you to a game.")),
        NoticeKind.JOINED: (_("Your game has begun"), _("{name} has joined your room.")),
        NoticeKind.TIME_LOW: (_("Time is running low"), _("Move soon in your game with {name}.")),
        NoticeKind.GAME_OVER: (_("Game over"), _("Your game with {name} has ended.")),
        NoticeKind.DAILY_PUZZLE: (_("Daily puzzle"), _("Today's puzzle is ready for you.")),
    }[notice.kind]
    return title, body.format(name=(notice.other and notice.other.name) or _("Anonymous"))
