"""What the engine concludes about a position. Needs no NumPy, so the page can import it.

A *value* runs from -1 to 1, for the side to move: `(value + 1) / 2` is its expected score.
A *proof* of n says that it wins within n moves, the winning stone included; -n, that the opponent
wins within n moves whatever is played; 0, that nothing is proved. A proof is exact, though a
quicker win may exist.
"""

from dataclasses import dataclass

from engine.rules import Point


@dataclass(frozen=True)
class Candidate:
    """A move, with the value and proof of playing it."""

    move: Point
    value: float
    proof: int
    line: tuple[Point, ...]
    """The play expected, from `move` on. With a proof, it runs to the winning stone."""


@dataclass(frozen=True)
class Analysis:
    value: float
    proof: int
    candidates: tuple[Candidate, ...]
    """Best first, and never empty."""
