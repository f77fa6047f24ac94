"""One go at a puzzle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from engine.reasons import Hint
from engine.rules import Game, Point
from puzzles.judging import Ruling, Verdict
from puzzles.puzzle import Puzzle
from web.py.board.picture import Picture
from web.py.puzzles.framing import puzzle_frame

HINT_STEPS = 3


class Mark(Enum):
    RIGHT = "r"
    WRONG = "w"
    HINT = "h"


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    moves: tuple[Point, ...] = ()
    """The right moves so far, and the replies to them."""
    tried: Point | None = None
    """A move that is being judged, or that was not right."""
    ruling: Ruling | None = None
    """Why `tried` was not right."""
    hint: Hint | None = None
    hint_step: int = 0
    """From 1: what kind of move, then its lines, then its point."""
    solution: tuple[Point, ...] = ()
    """From the start, once the player has asked for it."""
    viewing: int | None = None
    marks: tuple[Mark, ...] = ()
    waiting: bool = False
    """For a hint or the solution."""
    in_run: bool = False
    """In a rush or a streak a mistake is final, and only the first reply to it is shown."""

    @cached_property
    def game(self) -> Game:
        return Game.from_board(self.puzzle.board, self.moves)

    @cached_property
    def line(self) -> Game:
        """All that can be stepped through."""
        if self.solution:
            return Game.from_board(self.game.start, self.solution)
        game = self.game.play(self.tried) if self.tried else self.game
        for move in self.ruling.line if self.ruling else ():
            game = game.play(move)
        return game

    @property
    def ply(self) -> int:
        return len(self.line.moves) if self.viewing is None else self.viewing

    @property
    def left(self) -> int:
        """The solver's moves that remain; 0 in a defence."""
        return max(self.puzzle.length - len(self.moves) // 2, 0)

    @property
    def is_solved(self) -> bool:
        return bool(self.moves if self.puzzle.is_defence else self.game.outcome)

    @property
    def is_clean(self) -> bool:
        return not self.solution and all(mark is Mark.RIGHT for mark in self.marks)

    @property
    def can_move(self) -> bool:
        return not (self.is_solved or self.tried or self.solution)

    @property
    def known_move(self) -> Point | None:
        """A right move that needs no search."""
        return None if self.moves else Point.parse(self.puzzle.wins[0])

    def is_listed(self, move: Point) -> bool:
        return not self.moves and str(move) in self.puzzle.wins

    def trying(self, move: Point) -> Attempt:
        return replace(self, tried=move, viewing=None, waiting=False)

    def ruled(self, ruling: Ruling) -> Attempt:
        """A move that could not be judged costs nothing. Nor does a slow one, outside a run."""
        assert self.tried
        if ruling.verdict is Verdict.RIGHT:
            moves = (*self.moves, self.tried, *ruling.line)
            return Attempt(self.puzzle, moves, marks=(*self.marks, Mark.RIGHT), in_run=self.in_run)
        wrong = ruling.verdict in (Verdict.STOPPED, Verdict.LOSES)
        if self.in_run:
            wrong = ruling.verdict is not Verdict.UNSURE
            ruling = Ruling(ruling.verdict, ruling.line[:1], ruling.length)
        return replace(self, ruling=ruling, marks=self.marks + (Mark.WRONG,) * wrong)

    def taken_back(self) -> Attempt:
        return replace(self, tried=None, ruling=None, viewing=None)

    def hinted(self, hint: Hint) -> Attempt:
        step = min(self.hint_step + 1, HINT_STEPS)
        step += step == 2 and not hint.lines
        marks = self.marks if self.hint else (*self.marks, Mark.HINT)
        return replace(self, hint=hint, hint_step=step, marks=marks, waiting=False, viewing=None)

    def revealed(self, rest: tuple[Point, ...]) -> Attempt:
        """`rest` wins from where the player has got to."""
        marks = (*self.marks, Mark.HINT)
        return Attempt(self.puzzle, self.moves, solution=self.moves + rest, marks=marks)

    def restarted(self) -> Attempt:
        """What went wrong is remembered, unless the puzzle was solved."""
        return Attempt(self.puzzle, marks=() if self.is_solved else self.marks)

    @cached_property
    def picture(self) -> Picture:
        placing = self.can_move and self.viewing is None
        picture = Picture.of(self.line.until(self.ply), self.puzzle.to_move if placing else None)
        picture = replace(picture, frame=puzzle_frame(self.puzzle))
        if not placing or self.hint_step < 2:
            return picture
        hinted = picture.with_hint(self.hint)
        return hinted if self.hint_step == HINT_STEPS else replace(hinted, hint=None)
