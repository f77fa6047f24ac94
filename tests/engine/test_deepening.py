from copy import deepcopy

from engine import deepening
from engine.deepening import Deepening, nodes_under
from engine.rules import Game, Side
from engine.slices import finish
from engine.thinking import Effort, Memory
from tests.engine.test_rules import drawn_moves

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


def test_a_proof_outlives_each_step_along_its_line_and_the_pruning_of_its_tree(monkeypatch):
    game, memory = Game.new(15, ["h5", "g5", "i6", "h9", "g7", "e10"]), Memory()
    monkeypatch.setattr(deepening, "_STEP_SECONDS", 1e9)
    search = Deepening(game.board, memory=memory)
    while not (analysis := finish(search.step()).assessment.analysis).proof:
        pass
    proof, line = analysis.proof, analysis.candidates[0].line
    pruned = Memory(deepcopy(memory.search))
    after = Deepening(game.play(line[0]).board, most_nodes=1, memory=pruned)
    assert finish(after.step()).assessment.analysis.value < 0

    monkeypatch.setattr(deepening, "_FIRST_STEP", Effort(30, 0))
    assert not finish(Deepening(game.play(line[0]).board).step()).assessment.analysis.proof
    for move in line[:-1]:
        game = game.play(move)
        analysis = finish(Deepening(game.board, memory=memory).step()).assessment.analysis
        assert 0 < analysis.proof * (1 if game.turn is Side.X else -1) < proof


def test_a_dead_draw_is_not_searched():
    memory = Memory()
    finish(Deepening(QUIET, memory=memory).step())
    progress = finish(Deepening(Game.new(10, drawn_moves(10)[:97]).board, memory=memory).step())
    assert (progress.nodes, progress.assessment.analysis.value) == (0, 0)
    assert len(progress.assessment.hints) == 3
