"""The Elo rating."""

from dataclasses import dataclass

from engine.rules import Outcome, Side

START = 1500
PROVISIONAL_GAMES = 30
MASTER = 2400
# A player has a record once they have met this many people, the first of them this long ago.
RECORD_OPPONENTS = 5
RECORD_DAYS = 7
# A rating in games also stays provisional until this many opponents with records have counted.
OPPONENTS_NEEDED = 10
OPPONENTS_A_DAY = 3
# A game that is shorter than a five takes is no meeting.
FULL_GAME = 9
# Above this, only opponents with records move a rating, and it rises only so far in a day.
GUARDED_FROM = 1700
DAILY_RISE = 50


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
        return 40 if self.games < PROVISIONAL_GAMES else 10 if self.points >= MASTER else 20

    def after(self, scored: float, against: "Rating") -> "Rating":
        expected = 1 / (1 + 10 ** ((against.points - self.points) / 400))
        return Rating(self.points + round(self.k * (scored - expected)), self.games + 1)
