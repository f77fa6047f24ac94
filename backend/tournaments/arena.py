"""Pairing the players who wait in an arena. Pure."""

from collections.abc import Sequence, Set

from backend.tournaments.matching import Apart, Edge, Pair, cheapest_matching, with_sides
from backend.tournaments.record import Entry
from backend.wire.tournaments import REPEAT_AFTER

# How far down the standings an opponent is looked for.
NEIGHBOURS = 10
# What a pair costs. Each outweighs those below it.
_BLOCKED = 10**15
_REPEAT = 10**13
# For each second that either has waited, so that the same player is not left out twice.
_WAITED = -(10**6)
_RANK_GAP = 100
_SAME_SIDE = 1


def pair_waiting(
    waiting: Sequence[Entry], active: Set[str], apart: Apart, now: float
) -> list[Pair]:
    """`waiting` is in order of standing. `active` has everyone who is playing or waiting."""

    def choices(entry: Entry) -> int:
        return len(active) - 1 - len(active & apart.get(entry.person, set()))

    costs: dict[Edge, int] = {}
    for i, one in enumerate(waiting):
        for j, other in enumerate(waiting[i + 1 : i + 1 + NEIGHBOURS], i + 1):
            blocked = other.person in apart.get(one.person, ())
            repeat = _has_just_met(one, other) or _has_just_met(other, one)
            patient = now - max(one.ready_at, other.ready_at) >= REPEAT_AFTER
            if blocked and choices(one) and choices(other):
                continue
            if repeat and not patient and len(active) > 2:
                continue
            costs[i, j] = (
                _BLOCKED * blocked
                + _REPEAT * repeat
                + _WAITED * (int(now - one.ready_at) + int(now - other.ready_at))
                + _RANK_GAP * (j - i) ** 2
                + _SAME_SIDE * (one.tally.balance * other.tally.balance > 0)
            )
    return [with_sides(waiting[i], waiting[j]) for i, j in cheapest_matching(len(waiting), costs)]


def _has_just_met(one: Entry, other: Entry) -> bool:
    return bool(one.tally.met) and one.tally.met[-1][0] == other.person
