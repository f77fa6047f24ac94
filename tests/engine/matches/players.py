"""Players for the referee's tests. They have a module so that other processes can import them."""

from contextlib import nullcontext
from dataclasses import dataclass

from engine.rules import Point


@dataclass(frozen=True)
class Listed:
    """Plays the first of its points that is free."""

    points: str

    def seat(self, opening):
        points = [Point.parse(name) for name in self.points.split()]
        return nullcontext(lambda game: next(filter(game.board.is_empty, points)))


@dataclass(frozen=True)
class Stubborn:
    point: Point

    def seat(self, opening):
        return nullcontext(lambda game: self.point)


@dataclass(frozen=True)
class Failing:
    error: Exception

    def seat(self, opening):
        return nullcontext(self.move)

    def move(self, game):
        raise self.error
