from math import inf
from random import Random

import pytest

from engine.position import Position
from engine.rules import SIZES, Board, Game, GameOverError, Outcome, Point, Side
from engine.slices import finish
from engine.thinking import Effort, Memory, analyse, think
from engine.threats import Solver
from tests.diagrams import board, scramble

EFFORT = Effort(playouts=200, solver_nodes=200)
QUIET = Game.new(15, ["h8", "i9", "j8", "i8", "i7", "h6"]).board


def analysed(start, count=1, effort=EFFORT, seconds=inf):
    return finish(analyse(start, effort, seconds, count))


def nearly_full(empty):
    """A 10x10 board on which nobody has more than two in a row."""
    points = [p for p in Board(10).empty_points() if str(p) not in empty]
    x = [p for p in points if (p.col // 2 + p.row) % 2]
    return Board.set_up(10, x, set(points) - set(x), Side.O)


def test_analysis_gives_the_best_few_moves_with_their_lines():
    analysis = analysed(QUIET, count=3)
    values = [candidate.value for candidate in analysis.candidates]
    assert len({candidate.move for candidate in analysis.candidates}) == 3
    assert values == sorted(values, reverse=True)
    assert (analysis.value, analysis.proof) == (values[0], 0)
    for candidate in analysis.candidates:
        assert Game.from_board(QUIET, candidate.line).moves[0] == candidate.move


def test_the_same_board_gets_the_same_analysis():
    assert analysed(QUIET, count=2) == analysed(QUIET, count=2)


def test_the_line_of_a_proof_runs_to_the_winning_stone():
    proofs = set()
    for seed in range(60):
        start = scramble(seed, stones=10 + seed % 16)
        for candidate in analysed(start, count=3).candidates:
            game = Game.from_board(start, candidate.line)
            if candidate.proof:
                winner = start.turn if candidate.proof > 0 else start.turn.other
                assert game.outcome is Outcome.won_by(winner), seed
                assert (len(game.moves) + 1) // 2 <= abs(candidate.proof), seed
                assert candidate.value == (1 if candidate.proof > 0 else -1)
                proofs.add(candidate.proof)
    assert proofs >= {-2, 1, 2, 3, 4}


def test_a_quick_win_by_threes_is_preferred_to_a_slow_one_by_fours():
    shortened = 0
    for seed in range(300):
        start = scramble(seed, size=15, stones=24, spread=9)
        if by_fours := Solver(Position(start), threes=False).shortest(10, 10_000):
            proof = analysed(start).proof
            assert 0 < proof <= by_fours.length
            shortened += proof < by_fours.length
    assert shortened


def test_an_open_four_is_lost_and_one_end_is_still_blocked():
    analysis = analysed(board("X X X X", at="f8", turn=Side.O))
    assert (analysis.value, analysis.proof) == (-1, -1)
    assert set(map(str, analysis.candidates[0].line)) == {"e8", "j8"}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("turn", Side)
def test_on_an_empty_board_the_centre_is_best(size, turn):
    start = Board(size, turn=turn)
    assert analysed(start, count=3).candidates[0].move == start.centre


@pytest.mark.parametrize("empty", [{"e5"}, {"a1", "j10"}, {"a1", "e5", "f5"}])
def test_a_nearly_full_board_is_a_draw(empty):
    start = nearly_full(empty)
    analysis = analysed(start, count=5)
    assert {str(candidate.move) for candidate in analysis.candidates} == empty
    assert analysis.proof == 0
    assert abs(analysis.value) < 0.1
    assert str(finish(think(start, EFFORT, inf, Random(0)))) in empty


@pytest.mark.parametrize(("effort", "seconds"), [(EFFORT, 0), (Effort(1, 0), inf)])
def test_there_is_an_answer_however_little_is_allowed(effort, seconds):
    for seed in range(30):
        start = scramble(seed, stones=seed)
        assert start.is_empty(analysed(start, 3, effort, seconds).candidates[0].move)
        assert start.is_empty(finish(think(start, effort, seconds, Random(seed))))


def test_a_finished_game_is_not_analysed():
    with pytest.raises(GameOverError):
        analysed(board("X X X X X", at="f8"))


def test_thinking_can_be_stopped_every_few_playouts():
    memory, done = Memory(), 0
    for _ in analyse(QUIET, EFFORT, inf, 3, memory):
        assert memory.search.nodes - done <= 300
        done = memory.search.nodes
    assert memory.search.playouts >= EFFORT.playouts


def test_a_dropped_thought_does_not_spoil_the_memory():
    memory = Memory()
    thought = think(QUIET, Effort(5000, 0), inf, Random(0), memory)
    for _ in range(5):
        next(thought)
    assert QUIET.is_empty(finish(think(QUIET, EFFORT, inf, Random(0), memory)))


def test_an_only_move_is_played_at_once():
    memory = Memory()
    start = board("X X . X X", at="f8", turn=Side.O)
    assert finish(think(start, Effort(5000, 0), inf, Random(0), memory)) == Point.parse("h8")
    assert memory.search.playouts < 10
