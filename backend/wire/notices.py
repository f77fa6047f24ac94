"""What a person is told while they are not looking: in the inbox, and by push."""

from collections.abc import Callable
from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.rooms import Action, Reason

MINUTES_A_DAY = 24 * 60
DAILY_TAG = "daily"
SEEKING_TAG = "seeking"


class NoticeKind(Enum):
    YOUR_MOVE = "your_move"
    CHALLENGE = "challenge"
    JOINED = "joined"
    TIME_LOW = "time_low"
    GAME_OVER = "game_over"
    DAILY_PUZZLE = "daily_puzzle"
    OFFER = "offer"
    OFFER_DECLINED = "offer_declined"
    CHAT = "chat"
    CHALLENGE_DECLINED = "challenge_declined"
    CONDITIONAL_MOVE = "conditional_move"
    PAIRED = "paired"
    FRIEND_SEEKING = "friend_seeking"


# What the other person says, rather than what happens in the game. A mute or a block stops these.
PERSONAL = frozenset(
    {NoticeKind.OFFER, NoticeKind.OFFER_DECLINED, NoticeKind.CHAT, NoticeKind.CHALLENGE_DECLINED}
)


class Subject(Enum):
    """A person has one notice on each of these for a room, so that none hides another."""

    GAME = "game"
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"
    ANSWER = "answer"
    CHAT = "chat"


class Result(Enum):
    """For the one who is told."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Notice(Struct, frozen=True):
    """That of the daily puzzle has no `room` and no `other`, and `FRIEND_SEEKING` no `room`.

    `offer` is the one that was made or declined or, with `YOUR_MOVE` and `JOINED`, accepted.
    `GAME_OVER` has a `reason` and, unless the game was aborted, a `result`; one from release
    0.1.0 has neither. `point` is where a conditional move was played.

    A `GAME_OVER` with a `refund` tells of rating points that came back when a cheat was banned. It
    has no `room` and no `other`. Older pages could not read an inbox with a kind of its own.
    """

    id: str
    kind: NoticeKind
    room: str | None
    other: Person | None
    at: float
    read: bool
    subject: Subject = Subject.GAME
    offer: Action | None = None
    result: Result | None = None
    reason: Reason | None = None
    point: str | None = None
    refund: int | None = None

    @property
    def tag(self) -> str:
        """A newer notice with the same one replaces this."""
        if self.refund:
            return self.id
        if self.kind is NoticeKind.FRIEND_SEEKING:
            return SEEKING_TAG
        if self.subject is Subject.GAME:
            return self.room or DAILY_TAG
        return f"{self.room}/{self.subject.value}"

    @property
    def link(self) -> str:
        if self.refund:
            return "#/leaderboard"
        if self.kind is NoticeKind.FRIEND_SEEKING:
            return "#/online"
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
    IANA `zone` whose mornings it keeps to. `offer` is also the switch for `OFFER_DECLINED`.
    Without `daily_puzzle` or `friend_seeking`, the inbox does not have that notice either.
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
    offer: bool = True
    chat: bool = True
    challenge_declined: bool = True
    conditional_move: bool = True
    paired: bool = True
    friend_seeking: bool = False

    def wants(self, kind: NoticeKind) -> bool:
        return self.offer if kind is NoticeKind.OFFER_DECLINED else bool(getattr(self, kind.value))


def wording(notice: Notice, _: Callable[[str], str]) -> tuple[str, str]:
    """The title and the body, in the language of the gettext function `_`."""
    if notice.refund:
        body = _("You lost to someone who cheated. Your rating has gone back up by {points}.")
        return _("Rating points returned"), body.format(points=notice.refund)
    name = (notice.other and notice.other.name) or _("Anonymous")
    body = " ".join(filter(None, _sentences(notice, _)))
    return title_of(notice.kind, _), body.format(name=name, point=notice.point)


def title_of(kind: NoticeKind, _: Callable[[str], str]) -> str:
    return {
        NoticeKind.YOUR_MOVE: _("Your move"),
        NoticeKind.CHALLENGE: _("A challenge"),
        NoticeKind.JOINED: _("Your game has begun"),
        NoticeKind.TIME_LOW: _("Time is running low"),
        NoticeKind.GAME_OVER: _("Game over"),
        NoticeKind.DAILY_PUZZLE: _("Daily puzzle"),
        NoticeKind.OFFER: _("An offer"),
        NoticeKind.OFFER_DECLINED: _("Offer declined"),
        NoticeKind.CHAT: _("New message"),
        NoticeKind.CHALLENGE_DECLINED: _("Challenge declined"),
        NoticeKind.CONDITIONAL_MOVE: _("Conditional move played"),
        NoticeKind.PAIRED: _("Your tournament game"),
        NoticeKind.FRIEND_SEEKING: _("A friend is looking for a game"),
    }[kind]


def _sentences(notice: Notice, _: Callable[[str], str]) -> list[str | None]:
    if notice.kind is NoticeKind.GAME_OVER and notice.reason:
        return [_who_won(notice.result, _), _why(notice.reason, notice.result, _)]
    if notice.kind is NoticeKind.OFFER and notice.offer:
        offers = {
            Action.DRAW: _("{name} offers a draw."),
            Action.TAKEBACK: _("{name} asks to take a move back."),
            Action.REMATCH: _("{name} wants a rematch."),
        }
        return [offers[notice.offer]]
    if notice.kind is not NoticeKind.OFFER_DECLINED and notice.offer:
        accepted = {
            Action.TAKEBACK: _("{name} let you take your move back."),
            Action.REMATCH: _("{name} accepted the rematch."),
        }
        return [accepted[notice.offer]]
    bodies = {
        NoticeKind.YOUR_MOVE: _("It is your move against {name}."),
        NoticeKind.CHALLENGE: _("{name} challenges you to a game."),
        NoticeKind.JOINED: _("{name} has joined your room."),
        NoticeKind.TIME_LOW: _("Move soon in your game with {name}."),
        NoticeKind.GAME_OVER: _("Your game with {name} has ended."),
        NoticeKind.DAILY_PUZZLE: _("Today's puzzle is ready for you."),
        NoticeKind.OFFER_DECLINED: _("{name} declined your offer."),
        NoticeKind.CHAT: _("{name} has written to you."),
        NoticeKind.CHALLENGE_DECLINED: _("{name} declined your challenge."),
        NoticeKind.CONDITIONAL_MOVE: _("Your move {point} was played against {name}."),
        NoticeKind.PAIRED: _("You play {name} now. Go to your board."),
        NoticeKind.FRIEND_SEEKING: _("{name} is waiting in the lobby."),
    }
    return [bodies[notice.kind]]


def _who_won(result: Result | None, _: Callable[[str], str]) -> str:
    return {
        Result.WON: _("You won against {name}."),
        Result.LOST: _("You lost against {name}."),
        Result.DRAWN: _("Your game with {name} is a draw."),
        None: _("Your game with {name} was aborted."),
    }[result]


def _why(reason: Reason, result: Result | None, _: Callable[[str], str]) -> str | None:
    won = result is Result.WON
    return {
        Reason.LINE: _("Five in a row."),
        Reason.FULL_BOARD: _("The board is full."),
        Reason.RESIGNED: _("Your opponent resigned.") if won else _("You resigned."),
        Reason.TIME: _("Time ran out."),
        Reason.AGREED: _("Both players agreed."),
        Reason.LEFT: _("Your opponent has left.") if won else _("You left the game."),
    }.get(reason)
