"""A player's private history: the games played in the browser, beside the online ones."""

from typing import Annotated

from msgspec import Meta, Struct

from backend.wire.profiles import FinishedGame
from engine.openings.rule import Opening
from engine.rules import Board, Game, Outcome, Point, Side

MOST_GAMES = 50_000
MOST_IN_UPLOAD = 50

# Until the year 2200. The device's clock gives it, and may be wrong.
Time = Annotated[float, Meta(ge=0, le=7_258_118_400)]
Level = Annotated[int, Meta(ge=1, le=12)]
OpeningStones = Annotated[int, Meta(ge=0, le=20)]
_Points = Annotated[tuple[str, ...], Meta(max_length=400)]


class SetUp(Struct, frozen=True):
    """The first position of a game that did not begin on an empty board."""

    x: _Points
    o: _Points
    turn: Side

    def board(self, size: int) -> Board:
        return Board.set_up(size, map(Point.parse, self.x), map(Point.parse, self.o), self.turn)


class LocalResult(Struct, frozen=True, omit_defaults=True):
    """A finished game at one device. Two people played it if it has no `level` and no `side`.

    The device makes up the `id`. No online game's id has a capital letter.
    """

    id: Annotated[str, Meta(pattern="^L[0-9a-f]{15}$", max_length=16)]
    ended_at: Time
    size: int
    moves: _Points
    result: Outcome
    level: Level | None = None
    side: Side | None = None
    helped: bool = False
    start: SetUp | None = None
    opening: Opening = Opening.FREE
    opening_stones: OpeningStones = 0

    def game(self) -> Game:
        """Raises `RuleError`."""
        start = self.start.board(self.size) if self.start else Board(self.size)
        return Game.from_board(start, self.moves)


class GuestGame(Struct, frozen=True):
    """An online game that the player had as a guest, before signing in to this account."""

    id: Annotated[str, Meta(max_length=64)]
    side: Side


class HistoryUpload(Struct, frozen=True):
    local: Annotated[tuple[LocalResult, ...], Meta(max_length=MOST_IN_UPLOAD)] = ()
    as_guest: Annotated[tuple[GuestGame, ...], Meta(max_length=MOST_IN_UPLOAD)] = ()


class OnlineResult(Struct, frozen=True):
    game: FinishedGame
    side: Side


class HistoryPage(Struct, frozen=True):
    """Pass `next` as `after`: at once if there is `more`, or else later, for what is new by then.

    A game may come twice. The last page lists the opponents who are now `anonymous`.
    """

    local: tuple[LocalResult, ...]
    online: tuple[OnlineResult, ...]
    next: str
    more: bool
    anonymous: tuple[str, ...] = ()
