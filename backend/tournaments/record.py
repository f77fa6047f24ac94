"""A tournament, its players and its games, as they are stored."""

from msgspec import Struct
from msgspec.structs import asdict

from backend.wire.accounts import Person
from backend.wire.elo import score
from backend.wire.rooms import Settings
from backend.wire.tournaments import (
    WAITS_FOR_PLAYERS,
    WAITS_FOR_START,
    Attendance,
    Ending,
    Kind,
    NewTournament,
    Stage,
    Summary,
)
from engine.rules import Outcome, Side


class TournamentRecord(Struct, frozen=True):
    """`games` counts all that have begun. An arena is refunded for outages to `refunded_until`."""

    id: str
    terms: NewTournament
    organiser: str | None
    created_at: float
    seq: int = 0
    status: Stage = Stage.WAITING
    round: int = 0
    players: int = 0
    games: int = 0
    ongoing: int = 0
    next_round_at: float | None = None
    ends_at: float | None = None
    refunded_until: float = 0.0
    ending: Ending | None = None
    again: str | None = None

    @property
    def is_arena(self) -> bool:
        return self.terms.kind is Kind.ARENA

    @property
    def expires_at(self) -> float:
        """When it is given up, if it has not started."""
        starts_at = self.terms.starts_at
        return starts_at + WAITS_FOR_PLAYERS if starts_at else self.created_at + WAITS_FOR_START

    @property
    def due_at(self) -> float | None:
        """From when the server must keep looking at it. An arena in play is always due."""
        if self.status is Stage.WAITING:
            return self.terms.starts_at or self.expires_at
        if self.status is Stage.PLAYING:
            return 0.0 if self.is_arena else self.next_round_at
        return None

    @property
    def at(self) -> float:
        """What lists sort it by."""
        return self.ends_at or self.terms.starts_at or self.created_at

    def summary(self, organiser: Person | None) -> Summary:
        return Summary(
            **asdict(self.terms),
            id=self.id,
            organiser=organiser,
            status=self.status,
            round=self.round,
            players=self.players,
            ends_at=self.ends_at,
            ending=self.ending,
        )


def room_settings(terms: NewTournament) -> Settings:
    return Settings(
        size=terms.size,
        rated=terms.rated,
        clock=terms.clock,
        listed=terms.listed,
        opening=terms.opening,
    )


class Game(Struct, frozen=True):
    """`opener` began with X, and in Swap2 may have ended with O."""

    room: str
    round: int
    number: int
    x: str
    o: str
    opener: str
    playing: bool = True
    result: Outcome | None = None
    forfeit: bool = False
    corrected: bool = False

    def opponent_of(self, person: str) -> str:
        return self.o if person == self.x else self.x

    def side_of(self, person: str) -> Side:
        return Side.X if person == self.x else Side.O

    def share_of(self, person: str) -> float | None:
        """1, ½ or 0, or None if the game does not count."""
        return score(self.result, self.side_of(person)) if self.result else None


class Tally(Struct, frozen=True, omit_defaults=True):
    """All that follows from a player's games and byes.

    `met` has each opponent, and the player's share of that game. An arena keeps only the last.
    `balance` is games opened less games not opened. `run` is the same for the latest unbroken run.
    """

    score: float = 0.0
    played: int = 0
    wins: int = 0
    streak: bool = False
    sheet: tuple[float, ...] = ()
    met: tuple[tuple[str, float | None], ...] = ()
    balance: int = 0
    run: int = 0


class Entry(Struct, frozen=True, omit_defaults=True):
    """`byes` are round numbers. From `ready_at` they are waiting for an arena game.

    `unseen_wins` counts the forfeits in a row that they won without coming to the board.
    """

    person: str
    joined_at: float
    ready_at: float
    attendance: Attendance = Attendance.ACTIVE
    room: str | None = None
    byes: tuple[int, ...] = ()
    unseen_wins: int = 0
    tally: Tally = Tally()

    @property
    def is_active(self) -> bool:
        return self.attendance is Attendance.ACTIVE

    @property
    def has_left(self) -> bool:
        return self.attendance in (Attendance.WITHDRAWN, Attendance.REMOVED)

    @property
    def took_part(self) -> bool:
        return bool(self.room or self.byes or self.tally.met)

    @property
    def is_shown(self) -> bool:
        """Whether they have a row in the standings."""
        return self.attendance is not Attendance.REMOVED and (self.took_part or not self.has_left)
