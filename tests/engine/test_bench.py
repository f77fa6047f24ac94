import pytest

from engine.bench import run_bench


@pytest.mark.parametrize("repeats", [1, 2])
def test_the_search_looks_at_the_same_positions_as_before(repeats):
    """A change to the search, the solver or the weights changes this count. Nothing else should."""
    bench = run_bench(work=40, repeats=repeats)
    assert bench.nodes == 601
    assert bench.search_nodes_per_second > 0
    assert bench.solver_nodes_per_second > 0
