"""What the sentence of a step asserts about its position.

The tests prove each claim, and the board's marks are drawn from the claims, so a diagram can show
nothing that is not proved. Points are names, with spaces between them.
"""

from typing import TypeAlias

from msgspec import Struct

from engine.rules import Outcome, Side
from engine.shapes import Shape


class Result(Struct, frozen=True):
    """How the game stands. None is that play goes on."""

    outcome: Outcome | None


class Row(Struct, frozen=True):
    """The last stone is part of an unbroken run like this."""

    length: int
    open_ends: int


class Makes(Struct, frozen=True):
    """The last stone made these shapes, strongest first, and no other threat. They are marked."""

    shapes: tuple[Shape, ...]


class WinsAt(Struct, frozen=True):
    """If it were to move, `side` would win within so many moves from just these marked points."""

    side: Side
    points: str
    within: int = 1


class HoldsAt(Struct, frozen=True):
    """Just these marked points leave the opponent of the side to move with no forced win."""

    points: str


class Answers(Struct, frozen=True):
    """Just these marked points stop the four that the side to move faces, if only for now."""

    points: str


class Forces(Struct, frozen=True):
    """`side` wins in this many more of its moves whatever the other does, and in no fewer."""

    side: Side
    length: int


class Safe(Struct, frozen=True):
    """The opponent of `side` has no forced win, even if it is given the move."""

    side: Side


class Room(Struct, frozen=True):
    """So many winning fives could pass through this point, which is marked with the number."""

    point: str
    fives: int


class Even(Struct, frozen=True):
    """The engine's search finds neither side ahead. Unlike the others, this is a judgement."""


Claim: TypeAlias = Result | Row | Makes | WinsAt | HoldsAt | Answers | Forces | Safe | Room | Even
