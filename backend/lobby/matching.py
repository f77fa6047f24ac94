"""Who is paired with whom. Pure."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

REACH = 200
REACH_PER_SECOND = 20


class Seeker(NamedTuple):
    person: str
    terms: str
    rating: int
    since: float
    apart: set[str]

    def takes(self, other: "Seeker", now: float) -> bool:
        reach = REACH + REACH_PER_SECOND * (now - self.since)
        return (
            other.terms == self.terms
            and other.person not in self.apart
            and abs(other.rating - self.rating) <= reach
        )


def pairs(seekers: Iterable[Seeker], now: float) -> Iterator[tuple[Seeker, Seeker]]:
    """Whoever has waited longest gets the nearest rating among those who suit, both ways."""
    waiting = sorted(seekers, key=lambda seeker: seeker.since)
    while waiting:
        first = waiting.pop(0)
        suited = [other for other in waiting if first.takes(other, now) and other.takes(first, now)]
        if suited:
            second = min(suited, key=lambda other: abs(other.rating - first.rating))
            waiting.remove(second)
            yield first, second
