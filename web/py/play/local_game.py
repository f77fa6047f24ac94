"""A game at this device: who plays it, and how it stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.openings.rule import Opening
from engine.rules import Board, Game, Outcome, Point, RuleError, Side

LEVEL_NUMBERS = range(1, 13)
FIRST_LEVEL = 2
# Fewer stones than this recur by chance in any game.
_STONES_TO_RECOGNISE = 6


@dataclass(frozen=True)
class LocalGame:
    game: Game = field(default_factory=Game.new)
    level: int | None = FIRST_LEVEL
    """The computer's level, or None for two people."""
    side: Side = Side.X
    """The player's side against the computer."""
    conceded: Outcome | None = None
    """The result, if it came from resigning or from agreeing a draw."""
    counted: bool = False
    """Whether a result of this game has been counted. Undoing and finishing again adds none."""
    helped: bool = False
    """Whether the player has had advice or the coach, undone a move, or swapped in mid-game."""
    swapped: bool = False
    """Whether the player has swapped in mid-game, so that the result is not theirs to tally."""
    opening: Opening = Opening.FREE
    opening_stones: int = 0
    """How many of the first moves were dealt, or placed before the sides were taken."""

    @property
    def outcome(self) -> Outcome | None:
        return self.conceded or self.game.outcome

    @property
    def is_in_progress(self) -> bool:
        return bool(self.game.moves) and not self.outcome

    @property
    def person_to_move(self) -> bool:
        return not self.outcome and (self.level is None or self.game.turn is self.side)

    @property
    def can_swap(self) -> bool:
        return self.level is not None and not self.outcome

    @property
    def can_undo(self) -> bool:
        return self.conceded is not None or self._last_own_ply() is not None

    def _last_own_ply(self) -> int | None:
        plies = reversed(range(len(self.game.moves)))
        return next(
            (i for i in plies if self.level is None or self.game.mover(i) is self.side), None
        )

    def play(self, point: Point) -> LocalGame:
        return replace(self, game=self.game.play(point))

    def opened_with(self, moves: Sequence[str]) -> LocalGame:
        """Unchanged if the game has begun, or if these are not the legal start of one."""
        if self.outcome or self.game != Game.new(self.game.size):
            return self
        try:
            game = Game.new(self.game.size, moves)
        except RuleError:
            return self
        return self if game.outcome else replace(self, game=game)

    def undo(self) -> LocalGame:
        """Take back a concession, or else the person's last move and any reply to it."""
        if self.conceded:
            return replace(self, conceded=None)
        ply = self._last_own_ply()
        return self if ply is None else replace(self, game=self.game.until(ply), helped=True)

    def swap(self) -> LocalGame:
        if not self.can_swap:
            return self
        swapped = self.swapped or bool(self.game.moves)
        return replace(self, side=self.side.other, helped=self.helped or swapped, swapped=swapped)

    def continues(self, earlier: LocalGame) -> bool:
        game, start = self.game, earlier.game
        return game.start == start.start and game.moves[: len(start.moves)] == start.moves

    def advised_on(self, board: Board) -> LocalGame:
        """The engine is asked about `board`, which may be this game's or grow out of it."""
        own = self.game.board
        grows = board.size == own.size and board.x >= own.x and board.o >= own.o
        is_this = board == own or (grows and len(self.game.moves) >= _STONES_TO_RECOGNISE)
        return replace(self, helped=True) if self.is_in_progress and is_this else self

    def resign(self) -> LocalGame:
        loser = self.game.turn if self.level is None else self.side
        return self if self.outcome else replace(self, conceded=Outcome.won_by(loser.other))

    def agree_draw(self) -> LocalGame:
        return self if self.outcome else replace(self, conceded=Outcome.DRAW)
