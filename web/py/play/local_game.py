"""A game at this device: who plays it, and how it stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Step, Swap2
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
    """The player's side against the computer. Of two people in Swap2, it is Player 1's.

    Until a side is taken in Swap2, X stands for the opener and O for the other.
    """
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
    swap2: Swap2 = field(default_factory=Swap2)
    is_return_game: bool = False
    """Whether it repeats the balanced opening of the game before, with sides swapped."""

    @property
    def outcome(self) -> Outcome | None:
        return self.conceded or self.game.outcome

    @property
    def is_in_progress(self) -> bool:
        return bool(self.game.moves) and not self.outcome

    @property
    def moves_played(self) -> int:
        return len(self.game.moves) - self.opening_stones

    @property
    def waits_for_deal(self) -> bool:
        return self.opening is Opening.BALANCED and not self.opening_stones

    @property
    def step(self) -> Step | None:
        """The step of Swap2, until the sides are taken."""
        is_open = self.opening is Opening.SWAP2 and not self.swap2.opener_side
        return self.swap2.step(len(self.game.moves)) if is_open else None

    @property
    def offered(self) -> tuple[Choice, ...]:
        return self.swap2.offered(len(self.game.moves)) if self.step else ()

    @property
    def opens(self) -> bool:
        """Whether the player is the opener in Swap2."""
        return self.side is (self.swap2.opener_side or Side.X)

    @property
    def side_to_act(self) -> Side:
        """Whose stone or choice is next, in the sense that `side` has."""
        if self.step:
            return Side.X if self.swap2.opener_acts(len(self.game.moves)) else Side.O
        return self.game.turn

    @property
    def person_to_move(self) -> bool:
        is_own_turn = self.level is None or self.side_to_act is self.side
        return is_own_turn and not self.outcome and not self.waits_for_deal

    @property
    def waits_for_computer(self) -> bool:
        return not self.outcome and not self.person_to_move

    @property
    def can_place(self) -> bool:
        return self.person_to_move and not self.offered

    @property
    def can_be_advised(self) -> bool:
        """Hints and the coach know good moves, which a fair opening's stones must not be."""
        return self.person_to_move and not self.step

    @property
    def can_swap(self) -> bool:
        # Whoever placed the stones of Swap2 must not choose between them.
        return self.level is not None and not self.outcome and not (self.step and self.game.moves)

    @property
    def can_resign(self) -> bool:
        return self.is_in_progress and self.moves_played > 0 and not self.step

    @property
    def can_undo(self) -> bool:
        return self.conceded is not None or self.has_own_move or self._has_just_chosen_to_add

    @property
    def _has_just_chosen_to_add(self) -> bool:
        is_untouched = self.step is Step.PLACE_TWO and len(self.game.moves) == Swap2().stones
        return is_untouched and self.person_to_move

    @property
    def has_own_move(self) -> bool:
        return self._last_own_ply() is not None

    def _last_own_ply(self) -> int | None:
        ply = len(self.game.moves)
        if self.step:
            # The stones of the latest step, until the other player has answered them.
            first, placer = (Swap2().stones, Side.O) if self.swap2.choices else (0, Side.X)
            is_own = self.level is None or placer is self.side
            return ply - 1 if is_own and ply > first else None
        plies = reversed(range(self.opening_stones, ply))
        return next(
            (i for i in plies if self.level is None or self.game.mover(i) is self.side), None
        )

    def fresh(self, size: int | None = None, level: int | None = None) -> LocalGame:
        """A new game on the same terms, but for those given."""
        return LocalGame(
            Game.new(size or self.game.size), level or self.level, opening=self.opening
        )

    @property
    def has_return_game(self) -> bool:
        return self.opening is Opening.BALANCED and not self.is_return_game

    def again(self) -> LocalGame:
        """A balanced opening is played from both sides, and Swap2 is opened in turn."""
        fresh = self.fresh()
        if self.has_return_game:
            stones = self.game.moves[: self.opening_stones]
            return replace(fresh.dealt(stones), side=self.side.other, is_return_game=True)
        return (
            replace(fresh, side=Side.O) if self.opening is Opening.SWAP2 and self.opens else fresh
        )

    def play(self, point: Point) -> LocalGame:
        return replace(self, game=self.game.play(point))

    def dealt(self, stones: Sequence[Point]) -> LocalGame:
        game = Game.new(self.game.size, stones)
        return replace(self, game=game, opening_stones=len(stones))

    def choose(self, choice: Choice) -> LocalGame:
        """Unchanged if the choice is not on offer."""
        if choice not in self.offered:
            return self
        swap2 = self.swap2.after(choice, len(self.game.moves))
        if not (opener := swap2.opener_side):
            return replace(self, swap2=swap2)
        side = opener if self.opens else opener.other
        return replace(self, swap2=swap2, side=side, opening_stones=swap2.stones)

    def opened_with(self, moves: Sequence[str]) -> LocalGame:
        """Unchanged if the game has begun, or if these are not the legal start of a free one."""
        if (
            self.outcome
            or self.opening is not Opening.FREE
            or self.game != Game.new(self.game.size)
        ):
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
        if self._has_just_chosen_to_add:
            return replace(self, swap2=Swap2())
        ply = self._last_own_ply()
        if ply is None:
            return self
        return replace(self, game=self.game.until(ply), helped=self.helped or not self.step)

    def swap(self) -> LocalGame:
        if not self.can_swap:
            return self
        # Only dealt stones favour neither side.
        level_stones = self.opening_stones if self.opening is Opening.BALANCED else 0
        swapped = self.swapped or len(self.game.moves) > level_stones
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
        return replace(self, conceded=Outcome.won_by(loser.other)) if self.can_resign else self

    def agree_draw(self) -> LocalGame:
        return self if self.outcome else replace(self, conceded=Outcome.DRAW)
