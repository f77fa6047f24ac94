"""A room, as everyone in it sees it."""

from enum import Enum
from typing import Literal

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.clocks import Clocks, Pace, TimeControl
from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Step, Swap2
from engine.rules import DEFAULT_SIZE, Outcome, Side

CODE_LENGTH = 9
SPECTATORS_NAMED = 50


class _KeywordSettings(Struct, frozen=True, kw_only=True):
    """These take no position, so that `NewRoom.opponent` keeps its own."""

    opening: Opening = Opening.FREE


class Settings(_KeywordSettings, frozen=True):
    """`side` is the host's, in the first game."""

    size: int = DEFAULT_SIZE
    side: Literal["x", "o", "random"] = "random"
    rated: bool = False
    clock: TimeControl | None = None
    listed: bool = False
    spectators: bool = True
    shared_chat: bool = False

    @property
    def pace(self) -> Pace:
        return Pace.CORRESPONDENCE if self.clock and self.clock.days else Pace.LIVE


class NewRoom(Settings, frozen=True):
    """With the name of an `opponent` it is a challenge: the seat is kept for them."""

    opponent: str | None = None


class RoomId(Struct, frozen=True):
    id: str


class RoomCode(Struct, frozen=True):
    code: str


class Status(Enum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Reason(Enum):
    """Why a game finished or, for the last three, why a room closed before any game."""

    LINE = "line"
    FULL_BOARD = "full_board"
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    LEFT = "left"
    ABORTED = "aborted"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"


class Action(Enum):
    """`DRAW`, `TAKEBACK` and `REMATCH` make an offer, or accept the opponent's."""

    RESIGN = "resign"
    ABORT = "abort"
    CLAIM = "claim"
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"
    # Turns down the opponent's offers, and withdraws one's own.
    DECLINE = "decline"
    # The host cancels a waiting room, or the one challenged turns it down.
    CLOSE = "close"
    # The choices of Swap2.
    TAKE_X = "take_x"
    TAKE_O = "take_o"
    PLACE_TWO = "place_two"
    # Takes the free seat. See `rights` for where it is listed.
    JOIN = "join"


class Offer(Struct, frozen=True):
    action: Action
    by: Side


class Cooldown(Struct, frozen=True):
    """An offer that was turned down or withdrawn. It waits for both the ply and the time."""

    offer: Offer
    ply: int = 0
    until: float = 0.0


class FirstMove(Struct, frozen=True):
    """The wait for a player's first move, or for a step of Swap2, which began at `since`.

    At `due_at` the game is aborted. A player who is `away`, with the room out of sight, is given
    longer.
    """

    since: float
    due_at: float
    away: bool = False


class Seat(Struct, frozen=True):
    """`rating` is as the game began, and None for a guest. `score` runs over the room's games.

    Until a side is taken in Swap2, `side` is X for the opener and O for the other player.
    `vacation_until` is set while the player of a correspondence game is on vacation.
    """

    user: Person
    rating: int | None
    provisional: bool
    side: Side | None = None
    away_since: float | None = None
    score: float = 0.0
    rating_change: int | None = None
    vacation_until: float | None = None


class Room(Struct, frozen=True, kw_only=True):
    """The host has the first seat. `game` is the current game's id.

    `watching` counts all spectators, of whom `spectators` names the first who have a name.
    Live clocks stand still while there is a `first_move`. A game aborted for want of it keeps it.
    The first `dealt` of the moves are a balanced opening. `choices` are those made in Swap2.
    `absent` is the player for want of whom the game was aborted.
    """

    id: str
    seq: int = 0
    size: int
    settings: Settings
    status: Status = Status.WAITING
    seats: tuple[Seat, ...]
    invited: Person | None = None
    spectators: tuple[Person, ...] = ()
    watching: int = 0
    game: str | None = None
    moves: tuple[str, ...] = ()
    clocks: Clocks | None = None
    offers: tuple[Offer, ...] = ()
    result: Outcome | None = None
    reason: Reason | None = None
    first_move: FirstMove | None = None
    cooldowns: tuple[Cooldown, ...] = ()
    tournament: str | None = None
    chat_open: bool = True
    dealt: int = 0
    choices: tuple[Choice, ...] = ()
    absent: Side | None = None

    @property
    def host(self) -> Person:
        return self.seats[0].user

    @property
    def turn(self) -> Side:
        """Whose stone comes next. `actor` says who places it."""
        return _stone_at(len(self.moves))

    @property
    def step(self) -> Step:
        """`Step.PLAY` once the players have their sides, which only Swap2 puts off."""
        if self.settings.opening is not Opening.SWAP2:
            return Step.PLAY
        return Swap2(self.choices).step(len(self.moves))

    @property
    def offered(self) -> tuple[Choice, ...]:
        """What the `actor` must choose from. It is empty when a stone comes next."""
        return () if self.step is Step.PLAY else Swap2(self.choices).offered(len(self.moves))

    @property
    def actor(self) -> Side:
        """The seat that must move or choose next."""
        if self.step is Step.PLAY:
            return self.turn
        return Side.X if Swap2(self.choices).opener_acts(len(self.moves)) else Side.O

    @property
    def opener(self) -> Side:
        """The seat of the player who began this game as X."""
        return Swap2(self.choices).opener_side or Side.X

    @property
    def opening_stones(self) -> int:
        """How many of the moves were dealt, or placed before sides were taken."""
        if self.settings.opening is not Opening.SWAP2:
            return self.dealt
        return min(Swap2(self.choices).stones, len(self.moves))

    def placer(self, ply: int) -> Side | None:
        """The seat that placed a stone. None if it was dealt, or has not been placed."""
        if not self.dealt <= ply < len(self.moves):
            return None
        if ply >= self.opening_stones:
            return _stone_at(ply)
        return self.opener if ply < Swap2().stones else self.opener.other

    @property
    def no_show(self) -> Person | None:
        """Who failed to act, in a game that was aborted for it."""
        missed = self.reason is Reason.ABORTED and self.first_move
        side = self.absent or (self.actor if missed else None)
        return self.seat_on(side).user if side else None

    def seat_of(self, user: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.user.id == user:
                return seat
        return None

    def seat_on(self, side: Side) -> Seat:
        """Only once a game has begun."""
        first, second = self.seats
        return first if first.side is side else second


def _stone_at(ply: int) -> Side:
    return Side.O if ply % 2 else Side.X


class Move(Struct, frozen=True, tag="move", omit_defaults=True):
    """`game` keeps a late copy out of the rematch.

    `thought` is the seconds from seeing one's turn to moving. The rest of the time counts as lag.
    """

    ply: int
    point: str
    game: str | None = None
    thought: float | None = None


class Act(Struct, frozen=True, tag="act", omit_defaults=True):
    """With an `offer`, it answers or withdraws that one alone, and does nothing once it is gone."""

    action: Action
    offer: Offer | None = None


class Configure(Struct, frozen=True, tag="configure", omit_defaults=True):
    """The host changes these two settings at any time. None leaves one as it is."""

    spectators: bool | None = None
    shared_chat: bool | None = None


class Remove(Struct, frozen=True, tag="remove"):
    """The host sends a spectator away for good."""

    user: str


class Look(Struct, frozen=True, tag="look"):
    """Whether the room is in sight. No notice is made of what a player sees happen."""

    visible: bool
