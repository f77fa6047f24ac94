"""Asks the worker for a balanced opening, or for the computer's part in Swap2."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from engine.openings.swap2 import Choice, Swap2
from engine.rules import Point
from web.py.computer.requests import Request

if TYPE_CHECKING:
    from web.py.computer.client import Computer


class DealRequest(Request):
    size: int


class Swap2Request(Request):
    size: int
    moves: tuple[Point, ...]
    swap2: Swap2
    level: int


async def deal_opening(computer: "Computer", size: int) -> tuple[Point, ...]:
    """The moves of a balanced opening, X first."""
    return await computer.ask(DealRequest(size), tuple[Point, ...])


async def swap2_act(
    computer: "Computer", size: int, moves: Sequence[Point], swap2: Swap2, level: int
) -> tuple[Point, ...] | Choice:
    """All the stones that the step still needs, or a choice. After `PLACE_TWO`, ask again."""
    kind = cast(type[tuple[Point, ...] | Choice], tuple[Point, ...] | Choice)
    return await computer.ask(Swap2Request(size, tuple(moves), swap2, level), kind)
