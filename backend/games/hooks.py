"""What happens to ratings, announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RatingRefunded:
    """They have got back `points` that they lost to someone who cheated."""

    person: str
    points: int
