"""What a score says about the difference in strength."""

from dataclasses import dataclass
from math import log, sqrt

_ELO_PER_LOGIT = 400 / log(10)
_Z_95 = 1.96


@dataclass(frozen=True)
class Score:
    """One player's results, in at least one game."""

    wins: int
    draws: int
    losses: int

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def opponents(self) -> "Score":
        return Score(self.losses, self.draws, self.wins)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        return self.points / self.games

    @property
    def elo(self) -> float:
        """How much stronger the player is. A clean sweep is rated as if one draw followed it."""
        won, lost = self.points, self.games - self.points
        if not (won and lost):
            won, lost = won + 0.5, lost + 0.5
        return _ELO_PER_LOGIT * log(won / lost)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval around `elo`."""
        # Half a win and half a loss are added, or games that all ended alike would look certain.
        games = self.games + 1
        share = (self.points + 0.5) / games
        variance = (self.wins + 0.5 + self.draws / 4) / games - share**2
        return _Z_95 * _ELO_PER_LOGIT * sqrt(variance / games) / (share * (1 - share))

    def __str__(self) -> str:
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, {self.share:.1%}, "
            f"Elo {round(self.elo):+d} +/- {self.margin:.0f}"
        )
