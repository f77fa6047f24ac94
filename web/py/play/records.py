"""The stored form of the current game, and the tally."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from backend.wire.practice import Practice, Results
from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Swap2
from engine.rules import Board, Game, Outcome, Point, RuleError, Side
from web.py.play.local_game import LEVEL_NUMBERS, LocalGame
from web.py.progress.practice import add

Level = Annotated[int, Meta(ge=LEVEL_NUMBERS[0], le=LEVEL_NUMBERS[-1])]

_WINS_TO_MOVE_UP = 3


class StartRecord(Struct, frozen=True):
    """The set-up position of a game that did not begin on an empty board."""

    x: list[str]
    o: list[str]
    turn: Side


class OpeningRecord(Struct, frozen=True):
    """How a game began, if not freely."""

    rule: Opening
    stones: Annotated[int, Meta(ge=0)]
    choices: tuple[Choice, ...] = ()
    is_return_game: bool = False
    counted: bool = False
    """In place of the game's own, which is stored as true. A tab of a release that has no
    openings takes the game for a free one, and must not count a win from stones that the player
    placed for both sides."""

    @classmethod
    def of(cls, game: LocalGame) -> OpeningRecord | None:
        terms = game.opening_stones, game.swap2.choices, game.is_return_game, game.counted
        return None if game.opening is Opening.FREE else cls(game.opening, *terms)

    def applied_to(self, free: LocalGame) -> LocalGame:
        """Raises `RuleError` if the moves cannot have begun so."""
        swap2, ply = Swap2(), len(free.game.moves)
        for choice in self.choices:
            swap2 = swap2.after(choice, min(ply, swap2.stones))
        if self.rule is Opening.SWAP2 and not swap2.opener_side:
            fits = not self.stones and ply <= swap2.stones and not free.outcome
        else:
            fits = self.stones <= ply and bool(self.stones or not (ply or free.outcome))
        if not fits:
            raise RuleError("the moves do not fit the opening")
        return replace(
            free,
            counted=self.counted,
            opening=self.rule,
            opening_stones=self.stones,
            swap2=swap2,
            is_return_game=self.is_return_game,
        )


class LocalGameRecord(Struct, frozen=True):
    size: int
    moves: list[str]
    level: Level | None
    side: Side
    conceded: Outcome | None = None
    counted: bool = False
    start: StartRecord | None = None
    helped: bool = False
    swapped: bool = False
    opening: OpeningRecord | None = None

    @classmethod
    def of(cls, local_game: LocalGame) -> LocalGameRecord:
        game, board = local_game.game, local_game.game.start
        x, o, moves = ([*map(str, points)] for points in (board.x, board.o, game.moves))
        start = None if board == Board(game.size) else StartRecord(x, o, board.turn)
        opening = OpeningRecord.of(local_game)
        counted = local_game.counted or bool(opening)
        terms = local_game.level, local_game.side, local_game.conceded, counted
        return cls(game.size, moves, *terms, start, local_game.helped, local_game.swapped, opening)

    def local_game(self) -> LocalGame:
        start = self.start or StartRecord([], [], Side.X)
        x, o = (map(Point.parse, names) for names in (start.x, start.o))
        game = Game.from_board(Board.set_up(self.size, x, o, start.turn), self.moves)
        terms = self.level, self.side, self.conceded, self.counted, self.helped, self.swapped
        free = LocalGame(game, *terms)
        return self.opening.applied_to(free) if self.opening else free


class SavedGames(Struct, frozen=True):
    current: LocalGameRecord | None = None
    previous: LocalGameRecord | None = None
    """The game that a new one has just replaced, kept in case that was a slip."""

    @classmethod
    def of(cls, current: LocalGame, previous: LocalGame | None) -> SavedGames:
        return cls(LocalGameRecord.of(current), LocalGameRecord.of(previous) if previous else None)

    def opened(self) -> tuple[LocalGame, LocalGame | None]:
        """Raises `RuleError` if the moves are not a legal game."""
        current = self.current.local_game() if self.current else LocalGame()
        return current, self.previous.local_game() if self.previous else None


class Score(Struct, frozen=True):
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Tally(Struct, frozen=True):
    levels: dict[int, Score] = {}

    @classmethod
    def of(cls, practice: Practice) -> Tally:
        sums: dict[int, Results] = {}
        for part in practice.tally.values():
            for level, results in part.items():
                sums[level] = add(sums.get(level, (0, 0, 0)), results)
        return cls({level: Score(*results) for level, results in sums.items()})

    def score(self, level: int) -> Score:
        return self.levels.get(level, Score())

    def has_outgrown(self, level: int) -> bool:
        return level + 1 in LEVEL_NUMBERS and self.score(level).wins >= _WINS_TO_MOVE_UP


def results_of(local_game: LocalGame) -> dict[int, Results]:
    """What this game adds to the tally, by level."""
    if not (local_game.level and local_game.outcome) or local_game.swapped:
        return {}
    winner, side = local_game.outcome.winner, local_game.side
    return {local_game.level: (int(winner is side), int(winner is None), int(winner is side.other))}
