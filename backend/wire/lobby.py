"""Finding a game: the lobby's lists, and the socket that brings one person's news."""

from msgspec import Struct

from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.notices import Notice
from backend.wire.rooms import Seat, Settings, Status
from backend.wire.sockets import Error, Hello, Ping, Pong
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE


class Card(Struct, frozen=True):
    """A room in a list. `ply` is the number of moves made.

    `deadline` is when the player to move loses on time, or a waiting room expires. In one's own
    rooms, `marks` are the notices of offers, chat and the like that wait to be seen there.
    """

    id: str
    settings: Settings
    status: Status
    seats: tuple[Seat, ...]
    invited: Person | None
    ply: int
    watching: int
    moves: tuple[str, ...] = ()
    deadline: float | None = None
    my_move: bool = False
    marks: tuple[Notice, ...] = ()


class Lobby(Struct, frozen=True):
    open: tuple[Card, ...]
    playing: tuple[Card, ...]


class Seek(Struct, frozen=True, tag="seek"):
    """Asks to be paired with someone who wants the same. It lasts while the socket does."""

    size: int = DEFAULT_SIZE
    rated: bool = False
    clock: TimeControl | None = None
    opening: Opening = Opening.FREE


class Unseek(Struct, frozen=True, tag="unseek"):
    pass


class Home(Struct, frozen=True, tag="home"):
    """Challenges to me, my rooms that are waiting or playing, and what I seek.

    The rooms where it is my move come first, each group by deadline. `unread` counts notices.
    `ended` has my finished and closed rooms for as long as they have `marks`.
    """

    challenges: tuple[Card, ...]
    rooms: tuple[Card, ...]
    seek: Seek | None
    unread: int = 0
    ended: tuple[Card, ...] = ()


class Paired(Struct, frozen=True, tag="paired"):
    room: str


ToHome = Hello | Ping | Seek | Unseek
FromHome = Home | Paired | Pong | Error
