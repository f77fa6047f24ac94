"""Who is paired with whom. Pure."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

REACH = 200
REACH_PER_SECOND = 20
_RATING = attrgetter("rating")


class Seeker(NamedTuple):
    """With a `room`, they are its host, and have offered its seat to anyone."""

    person: str
    terms: str
    rating: int
    since: float
    apart: Collection[str]
    room: str | None = None

    def reach(self, now: float) -> float:
        return REACH + REACH_PER_SECOND * max(0, now - self.since)

    def takes(self, other: "Seeker", now: float) -> bool:
        is_near = self.room is not None or abs(other.rating - self.rating) <= self.reach(now)
        return is_near and other.person != self.person and other.person not in self.apart


def pairs(seekers: Iterable[Seeker], now: float) -> Iterator[tuple[Seeker, Seeker]]:
    """The seek that has waited longest gets the nearest rating among those who suit, both ways.

    The first of a pair is never a host, and nobody is in two pairs.
    """
    waiting = sorted(seekers, key=attrgetter("since"))
    ladders: defaultdict[str, list[Seeker]] = defaultdict(list)
    for seeker in sorted(waiting, key=_RATING):
        ladders[seeker.terms].append(seeker)
    paired: set[str] = set()
    for first in waiting:
        ladder = ladders[first.terms]
        if first.room or first.person in paired or len(ladder) < 2:
            continue
        for other in _nearest_first(ladder, first.rating, first.reach(now)):
            if other.person not in paired and first.takes(other, now) and other.takes(first, now):
                paired |= {first.person, other.person}
                ladder.remove(first)
                ladder.remove(other)
                yield first, other
                break


def _nearest_first(ladder: list[Seeker], rating: int, reach: float) -> Iterator[Seeker]:
    low = bisect_left(ladder, rating - reach, key=_RATING)
    middle = bisect_left(ladder, rating, key=_RATING)
    high = bisect_right(ladder, rating + reach, key=_RATING)
    if high - low < 2:
        return iter(())
    return merge(
        (ladder[place] for place in range(middle, high)),
        (ladder[place] for place in reversed(range(low, middle))),
        key=lambda other: abs(other.rating - rating),
    )
