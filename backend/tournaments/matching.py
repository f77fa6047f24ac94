"""What both kinds of pairing share: the cheapest matching, and who opens."""

from collections.abc import Mapping, Set
from typing import NamedTuple, TypeAlias

from backend.tournaments.record import Entry

Edge: TypeAlias = tuple[int, int]
# For each person, those whom they block or are blocked by.
Apart: TypeAlias = Mapping[str, Set[str]]


class Pair(NamedTuple):
    x: str
    o: str


def cheapest_matching(count: int, costs: Mapping[Edge, int]) -> list[Edge]:
    """As many edges as can be had among `count` vertices, at the least total cost. All sorted."""
    # A site with no tournament need not load it.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in found)


def with_sides(one: Entry, other: Entry) -> Pair:
    """X goes to whoever has had it less, then less lately, and else to `one`."""
    if (one.tally.balance, one.tally.run) <= (other.tally.balance, other.tally.run):
        return Pair(one.person, other.person)
    return Pair(other.person, one.person)
