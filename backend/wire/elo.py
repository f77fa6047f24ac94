"""The Elo rating."""

from dataclasses import dataclass

from engine.rules import Outcome, Side

START = 1500
PROVISIONAL_GAMES = 30
MASTER = 2400


def score(result: Outcome, side: Side | None) -> float:
    return 0.5 if result is Outcome.DRAW else float(result.winner is side)


@dataclass(frozen=True)
class Rating:
    points: int = START
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def k(self) -> int:
        return 40 if self.provisional else 10 if self.points >= MASTER else 20

    def after(self, scored: float, against: "Rating") -> "Rating":
        expected = 1 / (1 + 10 ** ((against.points - self.points) / 400))
        return Rating(self.points + round(self.k * (scored - expected)), self.games + 1)
