"""Finding a game: the lobby's lists, its socket, and the one that brings a person's own news."""

import math
from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.maintenance import Announcement
from backend.wire.notices import Notice
from backend.wire.rooms import Seat, Settings, Status
from backend.wire.sockets import Error, Hello, Ping, Pong
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE


class Card(Struct, frozen=True):
    """A room in a list. `ply` is the number of moves made.

    `deadline` is when the player to move loses on time, or a waiting room expires. In one's own
    rooms, `marks` are the notices of offers, chat and the like that wait to be seen there.
    A live game is `starting` while its clocks wait for the first moves.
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
    tournament: str | None = None
    starting: bool = False

    def after(self, moved: "CardMoved") -> "Card":
        return replace(
            self,
            ply=self.ply + 1,
            moves=(*self.moves, moved.point),
            deadline=moved.deadline,
            my_move=moved.my_move,
        )


class CardMoved(Struct, frozen=True, tag="card_moved"):
    """One of my rooms has one more move, and nothing else about its card has changed."""

    room: str
    point: str
    deadline: float | None
    my_move: bool


class OpenGame(Struct, frozen=True):
    """A seek or a listed room, which anyone may accept by its `id`."""

    id: str
    host: Seat
    settings: Settings
    is_seek: bool = False


class Counts(Struct, frozen=True):
    """Of people. Those who are playing a live game are online too."""

    online: int = 0
    playing: int = 0


class Lobby(Struct, frozen=True):
    """`open` has only rooms that start from the empty board, which every client can follow."""

    open: tuple[Card, ...]
    playing: tuple[Card, ...]
    with_openings: tuple[Card, ...] = ()
    seeks: tuple[OpenGame, ...] = ()
    counts: Counts = Counts()


class LobbyNews(Struct, frozen=True, tag="lobby", omit_defaults=True):
    """The parts of the lobby that have changed. `best` has the games to watch."""

    counts: Counts | None = None
    open: tuple[OpenGame, ...] | None = None
    best: tuple[Card, ...] | None = None


class Seek(Struct, frozen=True, tag="seek"):
    """Asks to be paired with someone who wants the same.

    It ends with its socket, unless it is `lasting`: then it is the person's, on any socket.
    """

    size: int = DEFAULT_SIZE
    rated: bool = False
    clock: TimeControl | None = None
    opening: Opening = Opening.FREE
    lasting: bool = False


class Unseek(Struct, frozen=True, tag="unseek"):
    pass


class HomeChanges(Struct, frozen=True, tag="home_changes", omit_defaults=True):
    """The `rooms` that are new or have changed, those that are `gone`, and any other new part."""

    rooms: tuple[Card, ...] = ()
    gone: tuple[str, ...] = ()
    challenges: tuple[Card, ...] | UnsetType = UNSET
    seek: Seek | UnsetType | None = UNSET
    unread: int | UnsetType = UNSET
    ended: tuple[Card, ...] | UnsetType = UNSET
    challenges_with_opening: tuple[Card, ...] | UnsetType = UNSET


class Home(Struct, frozen=True, tag="home"):
    """Challenges to me, my rooms that are waiting or playing, and what I seek.

    The rooms where it is my move come first, each group by deadline. `unread` counts notices.
    `ended` has my finished and closed rooms for as long as they have `marks`.
    Challenges with an opening stand apart, so that a client that knows none accepts none.
    """

    challenges: tuple[Card, ...]
    rooms: tuple[Card, ...]
    seek: Seek | None
    unread: int = 0
    ended: tuple[Card, ...] = ()
    challenges_with_opening: tuple[Card, ...] = ()

    @property
    def all_challenges(self) -> tuple[Card, ...]:
        return self.challenges + self.challenges_with_opening

    @staticmethod
    def by_urgency(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(cards, key=lambda card: (not card.my_move, card.deadline or math.inf)))

    def after(self, news: HomeChanges | CardMoved) -> "Home":
        if isinstance(news, CardMoved):
            news = HomeChanges(tuple(one.after(news) for one in self.rooms if one.id == news.room))
        parts = {name: part for name, part in asdict(news).items() if part is not UNSET}
        outdated = {*parts.pop("gone"), *(card.id for card in news.rooms)}
        others = (card for card in self.rooms if card.id not in outdated)
        return replace(self, **parts | {"rooms": self.by_urgency([*news.rooms, *others])})


class Paired(Struct, frozen=True, tag="paired"):
    room: str


class Sanctioned(Struct, frozen=True, tag="sanctioned"):
    """The person's `sanctions.Standing` has something that they must be shown."""


ToHome = Hello | Ping | Seek | Unseek
FromHome = Home | HomeChanges | CardMoved | Paired | Announcement | Sanctioned | Pong | Error
ToLobby = Hello | Ping
FromLobby = LobbyNews | Pong | Error
