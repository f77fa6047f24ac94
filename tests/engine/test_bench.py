from engine.bench import run_bench


def test_the_node_count_is_the_same_on_every_run():
    first, second = run_bench(work=40, repeats=1), run_bench(work=40, repeats=2)
    assert first.nodes == second.nodes > 5 * 40
    assert first.search_nodes_per_second > 0
    assert first.solver_nodes_per_second > 0
