"""The stored forms of the game in hand and of the tally."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

from engine.rules import Game, Outcome, Side
from web.py.play.sitting import LEVEL_NUMBERS, Sitting

Level = Annotated[int, Meta(ge=LEVEL_NUMBERS[0], le=LEVEL_NUMBERS[-1])]
Count = Annotated[int, Meta(ge=0)]

_WINS_TO_MOVE_UP = 3


class SittingRecord(Struct, frozen=True):
    size: int
    moves: list[str]
    level: Level | None
    side: Side
    conceded: Outcome | None = None
    counted: bool = False

    @classmethod
    def of(cls, sitting: Sitting) -> SittingRecord:
        game = sitting.game
        moves = list(map(str, game.moves))
        return cls(game.size, moves, sitting.level, sitting.side, sitting.conceded, sitting.counted)

    def sitting(self) -> Sitting:
        game = Game.new(self.size, self.moves)
        return Sitting(game, self.level, self.side, self.conceded, self.counted)


class Sittings(Struct, frozen=True):
    current: SittingRecord | None = None
    previous: SittingRecord | None = None
    """An unfinished game that a new one has just replaced, kept in case that was a slip."""

    @classmethod
    def of(cls, current: Sitting, previous: Sitting | None) -> Sittings:
        return cls(SittingRecord.of(current), SittingRecord.of(previous) if previous else None)

    def opened(self) -> tuple[Sitting, Sitting | None]:
        """Raises `RuleError` if the moves are not a legal game."""
        current = self.current.sitting() if self.current else Sitting()
        return current, self.previous.sitting() if self.previous else None


class Score(Struct, frozen=True):
    wins: Count = 0
    draws: Count = 0
    losses: Count = 0


class Tally(Struct, frozen=True):
    levels: dict[Level, Score] = {}

    def score(self, level: int) -> Score:
        return self.levels.get(level, Score())

    def add(self, level: int, side: Side, outcome: Outcome) -> Tally:
        old, winner = self.score(level), outcome.winner
        new = Score(
            old.wins + (winner is side),
            old.draws + (winner is None),
            old.losses + (winner is side.other),
        )
        return Tally(self.levels | {level: new})

    def has_outgrown(self, level: int) -> bool:
        return level + 1 in LEVEL_NUMBERS and self.score(level).wins >= _WINS_TO_MOVE_UP
