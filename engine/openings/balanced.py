"""Openings that give both sides the same chances. `python -m training.balancing` found them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeAlias

from engine.openings.images import symmetries as symmetries
from engine.rules import Board, Point

Moves: TypeAlias = tuple[Point, ...]

SHIPPED = Path(__file__).with_name("balanced.txt")
# The rest is an openings file, as `caro match` reads it.
HEADER = "# Caro's balanced openings, version 1"


def deal(size: int, random: Random, stones: int | None = None) -> Moves:
    """The moves of one, X first, turned and mirrored at random. `stones` asks for one length.

    It is never shifted, since the edge blocks and so is part of the balance.
    """
    openings = [moves for moves in shipped(size) if stones in (None, len(moves))]
    return random.choice(symmetries(size, random.choice(openings)))


@cache
def shipped(size: int) -> list[Moves]:
    return decode(SHIPPED.read_text(), Board(size).size)


def decode(text: str, size: int) -> list[Moves]:
    header, *lines = text.splitlines()
    if header != HEADER:
        raise ValueError(f"balanced openings must start with the line {HEADER!r}")
    rows = map(str.split, lines)
    return [tuple(map(Point.parse, names)) for width, *names in rows if width == str(size)]


def encode(openings: Iterable[tuple[int, Moves]]) -> str:
    lines = (" ".join(map(str, (size, *moves))) for size, moves in sorted(openings))
    return "\n".join((HEADER, *lines, ""))
