"""A finished game in the compact form that the browser stores."""

from __future__ import annotations

import re
from enum import Enum
from hashlib import sha256
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.history import Level, LocalResult, OpeningStones, SetUp, Time
from backend.wire.profiles import Contestant, FinishedGame
from backend.wire.rooms import Reason
from engine.openings.rule import Opening
from engine.rules import Board, Game, Outcome, Side


class Kind(Enum):
    COMPUTER = "computer"
    TWO_PEOPLE = "two"
    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class Result(Enum):
    WON = "won"
    DRAW = "draw"
    LOST = "lost"


class Player(Struct, frozen=True, array_like=True, omit_defaults=True):
    id: str
    name: str | None
    rating: int | None
    rating_change: int | None
    avatar: str | None = None

    @classmethod
    def of(cls, part: Contestant) -> Player:
        user = part.user
        return cls(user.id, user.name, part.rating, part.rating_change, user.avatar)

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.avatar)


class Online(Struct, frozen=True, array_like=True):
    x: Player
    o: Player
    rated: bool
    clock: TimeControl | None
    reason: Reason

    def player(self, side: Side) -> Player:
        return self.x if side is Side.X else self.o


class _Opened(Protocol):
    @property
    def opening(self) -> Opening: ...
    @property
    def opening_stones(self) -> int: ...


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`side` is the player's own. `moves` are run together, as in `h8i9`."""

    id: str
    ended_at: Time
    size: Annotated[int, Meta(ge=10, le=20, multiple_of=5)]
    moves: str
    result: Outcome
    side: Side | None
    level: Level | None = None
    unsent: bool = False
    helped: bool = False
    online: Online | None = None
    start: SetUp | None = None
    opening: Opening = Opening.FREE
    opening_stones: OpeningStones = 0

    @classmethod
    def of_play(
        cls, game: Game, result: Outcome, level: int | None, side: Side, *, helped: bool
    ) -> Entry:
        """It has no time or id until it is `dated`."""
        board, moves = game.start, "".join(map(str, game.moves))
        x, o = (tuple(map(str, sorted(stones))) for stones in (board.x, board.o))
        start = None if board == Board(game.size) else SetUp(x, o, board.turn)
        own = side if level else None
        return cls("", 0, game.size, moves, result, own, level, True, helped, None, start)

    @classmethod
    def of_local(cls, sent: LocalResult) -> Entry:
        facts = sent.id, sent.ended_at, sent.size, "".join(sent.moves), sent.result, sent.side
        return cls(*facts, sent.level, helped=sent.helped, start=sent.start).opened_as(sent)

    @classmethod
    def of_online(cls, game: FinishedGame, side: Side | None) -> Entry:
        x, o = Player.of(game.x), Player.of(game.o)
        facts = game.id, game.ended_at, game.size, "".join(game.moves), game.result, side
        return cls(*facts, online=Online(x, o, game.rated, game.clock, game.reason)).opened_as(game)

    def opened_as(self, game: _Opened) -> Entry:
        if game.opening is Opening.FREE:
            return self
        return replace(self, opening=game.opening, opening_stones=game.opening_stones)

    @property
    def fingerprint(self) -> str:
        """The same for two games that were played alike, whenever that was."""
        return _hash((self.size, self.start, self.moves, self.result, self.level, self.side))

    def dated(self, ended_at: float) -> Entry:
        return replace(self, id=f"L{_hash((self.fingerprint, ended_at))}", ended_at=ended_at)

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(re.findall("[a-t][1-9][0-9]?", self.moves))

    def as_local(self) -> LocalResult:
        facts = self.id, self.ended_at, self.size, self.points, self.result
        start = self.start, self.opening, self.opening_stones
        return LocalResult(*facts, self.level, self.side, self.helped, *start)

    def game(self) -> Game:
        """Raises `RuleError` if the storage was damaged."""
        return self.as_local().game()

    @property
    def kind(self) -> Kind:
        if not self.online:
            return Kind.COMPUTER if self.level else Kind.TWO_PEOPLE
        return Kind.CORRESPONDENCE if self.online.clock and self.online.clock.days else Kind.LIVE

    @property
    def opponent(self) -> Player | None:
        return self.online.player(self.side.other) if self.online and self.side else None

    @property
    def others(self) -> list[Person]:
        """Those who played it online, but for the player and anyone who is deleted."""
        players = (self.online.player(side) for side in Side if self.online and side != self.side)
        return [player.person for player in players if player.name]

    @property
    def own_result(self) -> Result | None:
        """None if neither side was the player's own."""
        if not self.side:
            return None
        if not self.result.winner:
            return Result.DRAW
        return Result.WON if self.result.winner is self.side else Result.LOST


def _hash(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:15]
