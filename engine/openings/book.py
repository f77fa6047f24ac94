"""The engine's opening book, for the explorer. `python -m training.book` writes it."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.openings.symmetry import Canonical
from engine.rules import Board, Point

HEADER = "# Caro's opening book, version 1"


class BookMove(NamedTuple):
    move: Point
    score: float
    """The expected score of the side that plays it, from 0 to 1."""


class Book:
    """Each line is a position's key, then its moves, best first, as `h8:55`."""

    def __init__(self, text: str) -> None:
        header, _, rest = text.partition("\n")
        if header.rstrip() != HEADER:
            raise ValueError(f"an opening book must start with the line {HEADER!r}")
        self._lines = dict(line.split(" ", 1) for line in rest.splitlines())

    def __len__(self) -> int:
        return len(self._lines)

    def moves(self, board: Board) -> list[BookMove]:
        """Best first. Of moves that are alike by symmetry it gives one."""
        canonical = Canonical(board)
        entries = (entry.split(":") for entry in self._lines.get(canonical.key, "").split())
        return [
            BookMove(canonical.outward(Point.parse(name)), int(percent) / 100)
            for name, percent in entries
        ]


def encode(positions: Mapping[str, list[BookMove]]) -> str:
    """`positions` is by `Canonical.key`, and its moves are in that orientation."""
    lines = (
        " ".join([key, *(f"{move}:{round(100 * score)}" for move, score in moves)])
        for key, moves in sorted(positions.items())
    )
    return "\n".join((HEADER, *lines, ""))
