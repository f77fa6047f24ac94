from engine import deepening
from engine.deepening import Deepening, nodes_under
from engine.rules import Game
from engine.slices import finish
from engine.thinking import Effort

QUIET = Game.new(15, ["h8", "h9", "j10", "i9"]).board


def small_steps(monkeypatch):
    monkeypatch.setattr(deepening, "_FIRST_STEP", Effort(60, 20))
    monkeypatch.setattr(deepening, "_LAST_STEP", Effort(60, 20))
    monkeypatch.setattr(deepening, "_STEP_SECONDS", 1e9)


def test_it_goes_on_from_its_last_step_in_a_tree_that_stops_growing(monkeypatch):
    small_steps(monkeypatch)
    search, steps, sizes = Deepening(QUIET, most_nodes=100), [], []
    for _ in range(25):
        steps.append(finish(search.step()))
        sizes.append(len(list(nodes_under(search.memory.search.root))))
    assert search.memory.search.root.visits > 1000
    assert 100 < max(sizes) < 250
    assert [step.nodes for step in steps] == sorted({step.nodes for step in steps})
    assert steps[-1].depth >= steps[0].depth > 0
    assert len(steps[-1].assessment.hints) == 3


def test_it_forgets_proved_wins_and_keeps_its_tree(monkeypatch):
    small_steps(monkeypatch)
    sharp = Game.new(15, ["h8", "a1", "i9", "a15", "h10"]).board
    search, wins = Deepening(sharp, most_wins=2), []
    for _ in range(20):
        finish(search.step())
        wins.append((sum(map(len, search.memory.search.wins)), search.memory.search.root))
    counts, roots = zip(*wins, strict=True)
    assert list(counts) != sorted(counts)
    assert len(set(roots)) == 1


def test_a_win_is_proved():
    board = Game.new(15, ["h8", "a1", "i8", "a3", "j8", "a5"]).board
    progress = finish(Deepening(board).step())
    assert (progress.assessment.analysis.proof, progress.depth) == (2, 3)
