from backend import cli
from backend.commands import bench
from engine.bench import run_bench


def test_without_a_browser_it_prints_the_speeds_and_the_node_count(monkeypatch, capsys):
    result = run_bench(work=20, repeats=1)
    monkeypatch.setattr(bench, "run_bench", lambda: result)
    assert cli.main(["bench", "--no-browser"]) == 0
    _, row = capsys.readouterr().out.splitlines()
    assert (row.split()[0], row.split()[-1]) == ("CPython", f"{result.nodes:,}")
