"""Pairing a Swiss round. Pure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations
from random import Random
from typing import NamedTuple

from backend.tournaments.matching import Apart, Edge, Pair, cheapest_matching, with_sides
from backend.tournaments.record import Entry, Tally

# What a pair costs. Each outweighs all those below it, summed over a round of the most players.
_REPEAT = 10**15
_BLOCKED = 10**12
_LOPSIDED = 10**9
_SCORE_GAP = 10**3
_SAME_SIDE = 1
# Neither the difference between a player's sides, nor a run of one side, should pass this.
SIDES_MAX = 2
# Up to this many, all rounds that could be made are listed, to look ahead: 10,395 of them.
LOOKS_AHEAD_UP_TO = 12
_SEARCH_STEPS = 20_000


class Round(NamedTuple):
    """The top board comes first."""

    pairs: list[Pair]
    bye: str | None


def pair_round(players: Sequence[Entry], apart: Apart, rounds_after: int, random: Random) -> Round:
    """`rounds_after` is how many rounds will follow this one."""
    players = sorted(random.sample(players, len(players)), key=lambda entry: -entry.tally.score)
    # With an odd number, one more vertex stands for the bye.
    bye = len(players)
    count = bye + bye % 2
    costs = _costs(players, apart)
    if count > bye:
        costs |= {(index, bye): cost for index, cost in _bye_costs(players).items()}
    edges = cheapest_matching(count, costs)
    if rounds_after and count <= LOOKS_AHEAD_UP_TO:
        edges = _clear_of_dead_ends(edges, count, costs, rounds_after)
    return Round(
        [with_sides(players[one], players[other]) for one, other in edges if other != bye],
        next((players[one].person for one, other in edges if other == bye), None),
    )


def _costs(players: Sequence[Entry], apart: Apart) -> dict[Edge, int]:
    met = [Counter(opponent for opponent, _ in entry.tally.met) for entry in players]
    return {
        (i, j): _REPEAT * met[i].get(other.person, 0)
        + _BLOCKED * (other.person in apart.get(one.person, ()))
        + _SCORE_GAP * round(2 * (one.tally.score - other.tally.score)) ** 2
        + _side_cost(one.tally, other.tally)
        for (i, one), (j, other) in combinations(enumerate(players), 2)
    }


def _side_cost(one: Tally, other: Tally) -> int:
    x, o = (one, other) if (one.balance, one.run) <= (other.balance, other.run) else (other, one)
    lopsided = max(x.balance, x.run, -o.balance, -o.run) >= SIDES_MAX
    return _LOPSIDED * lopsided + _SAME_SIDE * ((x.balance > 0) + (o.balance < 0))


def _bye_costs(players: Sequence[Entry]) -> dict[int, int]:
    """Only those with the fewest byes may have it, and the lowest score is first in line."""
    fewest, lowest = min(len(entry.byes) for entry in players), players[-1].tally.score
    return {
        index: _SCORE_GAP * round(2 * (entry.tally.score - lowest + 1)) ** 2
        for index, entry in enumerate(players)
        if len(entry.byes) == fewest
    }


def _clear_of_dead_ends(
    best: list[Edge], count: int, costs: Mapping[Edge, int], rounds_after: int
) -> list[Edge]:
    """The cheapest round after which the later ones need no repeat either.

    In a small field the best round can force one: three rounds of six may leave two triangles.
    """
    fresh = {edge for edge, cost in costs.items() if cost < _REPEAT}
    partners = Counter(vertex for edge in fresh for vertex in edge)
    fewest = min(partners[vertex] for vertex in range(count))
    # By Dirac's theorem, there is a round while everyone has half of the field left to meet.
    if fewest - rounds_after >= count / 2:
        return best
    rounds = sorted(
        map(frozenset, _perfect_matchings(list(range(count)), fresh)),
        key=lambda edges: sum(costs[edge] for edge in edges),
    )
    wanted = min(rounds_after + 1, fewest)
    found = _disjoint(rounds, wanted, iter(range(_SEARCH_STEPS)))
    return sorted(found[0]) if found else best


def _perfect_matchings(vertices: list[int], edges: Set[Edge]) -> Iterator[list[Edge]]:
    if not vertices:
        yield []
    for other in vertices[1:]:
        if (edge := (vertices[0], other)) in edges:
            rest = [vertex for vertex in vertices[1:] if vertex != other]
            yield from ([edge, *more] for more in _perfect_matchings(rest, edges))


def _disjoint(
    rounds: list[frozenset[Edge]], wanted: int, steps: Iterator[int]
) -> list[frozenset[Edge]] | None:
    """The first `wanted` of `rounds` that share no pair. It gives up when `steps` run out."""
    if not wanted:
        return []
    for index, (first, _) in enumerate(zip(rounds, steps, strict=False)):
        others = list(filter(first.isdisjoint, rounds[index + 1 :]))
        if (rest := _disjoint(others, wanted - 1, steps)) is not None:
            return [first, *rest]
    return None
