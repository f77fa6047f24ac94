"""Swiss and arena tournaments."""

from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.lobby import Paired
from backend.wire.rooms import Room
from backend.wire.sockets import Error, Hello, Ping, Pong
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE, Outcome

# In code points.
TOURNAMENT_NAME_MAX = 60
ROUNDS_MAX = 20
MINUTES_MAX = 360
SWISS_PLAYERS_MAX = 200
ARENA_PLAYERS_MAX = 1000
# How many unfinished tournaments one person may organise.
ORGANISED_MAX = 20

# Times are in seconds.
STARTS_WITHIN = 30 * 86400
# One that is started by hand expires after this long.
WAITS_FOR_START = 7 * 86400
# One with a start time waits this much longer for a second player.
WAITS_FOR_PLAYERS = 3600
# A Swiss waits this long between rounds for paused players, if it has too few to go on.
WAITS_FOR_RETURN = 120
# From a Swiss round's last game to the next round.
ROUND_BREAK = 20
# From a player's arena game to their next.
ARENA_BREAK = 5
# Two who have just met in an arena wait this long for other opponents.
REPEAT_AFTER = 30
# No arena game starts this close to the end.
LAST_PAIRING = 10

STANDINGS_PAGE = 50
GAMES_PAGE = 50
SHEET_LENGTH = 10
WALL_BOARDS = 12
# In an arena, points are doubled after this many wins in a row.
STREAK_WINS = 2


class Kind(Enum):
    SWISS = "swiss"
    ARENA = "arena"


class Stage(Enum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Ending(Enum):
    """Why a tournament finished."""

    COMPLETED = "completed"
    ORGANISER = "organiser"
    MODERATOR = "moderator"
    # It never started, or a Swiss was left with fewer than two players.
    TOO_FEW_PLAYERS = "too_few_players"


class Attendance(Enum):
    """Only `ACTIVE` players are paired. Joining makes any of these active, except `REMOVED`."""

    ACTIVE = "active"
    PAUSED = "paused"
    # Paused for missing a game.
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


class NewTournament(Struct, frozen=True, kw_only=True):
    """A Swiss has `rounds`, and an arena `minutes`. With no `starts_at` it is started by hand."""

    name: str
    kind: Kind
    rounds: int | None = None
    minutes: int | None = None
    size: int = DEFAULT_SIZE
    clock: TimeControl | None = None
    opening: Opening = Opening.FREE
    rated: bool = False
    listed: bool = False
    starts_at: float | None = None
    chat_open: bool = True


class TournamentId(Struct, frozen=True):
    id: str


class Summary(NewTournament, frozen=True, kw_only=True):
    """A tournament in a list. The site's own recurring arenas have no `organiser`.

    Once it has started, `starts_at` is when it did. `ends_at` is when an arena's time is up, or
    when any tournament finished. `round` is 0 before the start. An arena counts each batch of
    pairings as a round. `players` counts the rows of the standings.
    """

    id: str
    organiser: Person | None
    status: Stage
    round: int
    players: int
    ends_at: float | None = None
    ending: Ending | None = None


class Standing(Struct, frozen=True, omit_defaults=True):
    """Players who are level on everything share a `rank`. `room` has the game that they are in.

    `sheet` has the points from their latest games and byes, oldest first. `played` counts games
    with a result, but not forfeits or byes. The tie-breaks are a Swiss's, and `streak` an arena's:
    it says that the next game counts double. A removed player is not in the standings, and their
    own row has rank 0.
    """

    user: Person
    score: float
    rank: int
    attendance: Attendance = Attendance.ACTIVE
    played: int = 0
    wins: int = 0
    buchholz: float = 0.0
    sonneborn_berger: float = 0.0
    streak: bool = False
    sheet: tuple[float, ...] = ()
    room: str | None = None


class Pairing(Struct, frozen=True):
    """A game. In Swap2, `x` is the opener until the game is over, and then whoever had X.

    One that is not `playing` and has no `result` counts for nobody.
    """

    room: str
    round: int
    x: Person
    o: Person
    result: Outcome | None
    playing: bool = False
    forfeit: bool = False
    corrected: bool = False


class Tournament(Summary, frozen=True, kw_only=True, tag="tournament"):
    """As one viewer sees it. `seq` grows with every change, so the higher of two is the newer.

    `standings` and `games` are one page each. Games come by round, the latest first, and then by
    board. `games_count` is the length of their whole list. `bye` is in the round asked for, or else
    the current one. `ongoing` counts the games in play, and `active` the players who can be paired.
    `next_round_at` is set between Swiss rounds. `me` is the viewer's row, if they have joined.
    `again` is the tournament that the organiser made to follow this one.
    """

    seq: int
    now: float
    standings: tuple[Standing, ...]
    games: tuple[Pairing, ...]
    page: int = 1
    games_page: int = 1
    games_count: int = 0
    podium: tuple[Standing, ...] = ()
    bye: Person | None = None
    ongoing: int = 0
    active: int = 0
    next_round_at: float | None = None
    me: Standing | None = None
    again: str | None = None


class Tournaments(Struct, frozen=True):
    """`mine` are those that the caller organises or plays in."""

    listed: tuple[Summary, ...]
    mine: tuple[Summary, ...]
    now: float


class Placing(Struct, frozen=True):
    """A person's result. Of a tournament by link, only those who took part are told the `id`."""

    id: str | None
    name: str
    kind: Kind
    at: float
    rank: int
    players: int
    score: float
    played: int
    wins: int


class Correction(Struct, frozen=True):
    """With None, the game counts for nobody."""

    result: Outcome | None


class ChatSwitch(Struct, frozen=True):
    open: bool


class Watch(Struct, frozen=True, tag="watch", omit_defaults=True):
    """What the socket is to show from now on. Pages count from 1."""

    page: int = 1
    round: int | None = None
    games_page: int = 1
    wall: bool = False


class Wall(Struct, frozen=True, tag="wall"):
    """The top boards: of the current round in a Swiss, and of the games in play in an arena."""

    rooms: tuple[Room, ...]
    now: float


ToTournament = Hello | Ping | Watch
FromTournament = Tournament | Wall | Paired | Pong | Error


class Entered(Struct, frozen=True):
    tournament: str
    standing: Standing
    games: tuple[Pairing, ...]


class TournamentData(Struct, frozen=True):
    """A person's part of an export."""

    organised: tuple[Summary, ...] = ()
    entered: tuple[Entered, ...] = ()
