"""The course of Swap2. The *opener* is the player who places the first three stones."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from engine.rules import RuleError, Side


class Choice(Enum):
    TAKE_X = "take_x"
    TAKE_O = "take_o"
    PLACE_TWO = "place_two"


class Step(Enum):
    PLACE_THREE = "place_three"
    FIRST_CHOICE = "first_choice"
    PLACE_TWO = "place_two"
    SECOND_CHOICE = "second_choice"
    PLAY = "play"


_OFFERED = {
    Step.FIRST_CHOICE: (Choice.TAKE_X, Choice.TAKE_O, Choice.PLACE_TWO),
    Step.SECOND_CHOICE: (Choice.TAKE_X, Choice.TAKE_O),
}


@dataclass(frozen=True)
class Swap2:
    """The choices made so far. `ply` is always the number of stones on the board."""

    choices: tuple[Choice, ...] = ()

    @property
    def stones(self) -> int:
        """How many are placed before the sides are taken. O moves next in either case."""
        return 5 if Choice.PLACE_TWO in self.choices else 3

    @property
    def opener_side(self) -> Side | None:
        """None until a side has been taken."""
        if not self.choices or self.choices[-1] is Choice.PLACE_TWO:
            return None
        taken = Side.X if self.choices[-1] is Choice.TAKE_X else Side.O
        return taken if Choice.PLACE_TWO in self.choices else taken.other

    def step(self, ply: int) -> Step:
        if self.opener_side:
            return Step.PLAY
        if self.choices:
            return Step.PLACE_TWO if ply < self.stones else Step.SECOND_CHOICE
        return Step.PLACE_THREE if ply < self.stones else Step.FIRST_CHOICE

    def offered(self, ply: int) -> tuple[Choice, ...]:
        """Empty when a stone comes next."""
        return _OFFERED.get(self.step(ply), ())

    def opener_acts(self, ply: int) -> bool:
        """Whether the next stone or choice is the opener's."""
        if side := self.opener_side:
            return side is (Side.O if ply % 2 else Side.X)
        return self.step(ply) in (Step.PLACE_THREE, Step.SECOND_CHOICE)

    def after(self, choice: Choice, ply: int) -> Swap2:
        if choice not in self.offered(ply):
            raise RuleError(f"{choice.value} cannot be chosen now")
        return Swap2((*self.choices, choice))
