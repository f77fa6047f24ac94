"""The sequential probability ratio test, which ends a match as soon as its score is telling.

The two games from one opening are not independent, so a pair is one sample, with five possible
scores: the pentanomial model. Their chances are unknown, so each hypothesis is given those that fit
the results best, which makes this the generalised test.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from math import log

MOST_ELO = 1000
# The first player's share of a pair's two points.
_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
_HALVINGS = 32


class Hypothesis(Enum):
    H0 = "H0"
    H1 = "H1"


@dataclass(frozen=True)
class Sprt:
    """H0 is that the first player is `elo0` stronger, and H1 that it is `elo1` stronger.

    `pairs` is how many pairs of games gave that player 0, 0.5, 1, 1.5 and 2 points.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    """The chance of accepting H1 when H0 is true."""
    beta: float = 0.05
    """The chance of accepting H0 when H1 is true."""

    def __post_init__(self) -> None:
        if not -MOST_ELO <= self.elo0 < self.elo1 <= MOST_ELO:
            raise ValueError(f"elo0 must be below elo1, and both from -{MOST_ELO} to {MOST_ELO}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError("alpha and beta must be above 0 and below 0.5")

    @property
    def bounds(self) -> tuple[float, float]:
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Sequence[int]) -> float:
        """The logarithm of how much likelier the results are under H1 than under H0."""
        return _misfit(pairs, self.elo0) - _misfit(pairs, self.elo1)

    def accepted(self, pairs: Sequence[int]) -> Hypothesis | None:
        """None while the match must go on."""
        llr, (lower, upper) = self.llr(pairs), self.bounds
        return Hypothesis.H0 if llr <= lower else Hypothesis.H1 if llr >= upper else None


def _misfit(pairs: Sequence[int], elo: float) -> float:
    """The log-likelihood that is lost by holding the five chances to the mean that `elo` implies.

    The best such chances are the observed ones, each divided by `1 + tilt * (share - mean)`, where
    `tilt` is a Lagrange multiplier. The sum below is concave in it, and its peak is the answer.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    seen = [(count, share - mean) for count, share in zip(pairs, _SHARES, strict=True) if count]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        slope = sum(count * gap / (1 + tilt * gap) for count, gap in seen)
        low, high = (tilt, high) if slope > 0 else (low, tilt)
    return sum(count * log(1 + tilt * gap) for count, gap in seen)
