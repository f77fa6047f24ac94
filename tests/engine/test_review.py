from math import inf
from random import Random

import pytest

from engine import assessing
from engine.levels import choose_move
from engine.reasons import Reason
from engine.review import Fault, Reviewer
from engine.rules import Game, Side
from engine.slices import finish
from engine.thinking import Effort, Memory
from puzzles.mistakes import find_misses


@pytest.fixture(autouse=True)
def limits_on_work_alone(monkeypatch):
    monkeypatch.setattr(assessing, "_GLANCE", (Effort(60, 200), inf))
    monkeypatch.setattr(assessing, "_LONG_LOOK", (Effort(400, 1000), inf))
    monkeypatch.setattr(assessing, "_memory", Memory())


def reviewed(moves, opening_stones=0):
    game = Game.new(15, moves.split())
    reviewer, progress = Reviewer(game, opening_stones), []
    while task := reviewer.next_task():
        ply, deep = task
        reviewer.add(ply, finish(assessing.assess(game.until(ply).board, deep=deep)))
        progress.append(reviewer.progress)
    assert progress == sorted(set(progress))
    assert progress[-1] <= 1
    return reviewer.review()


def test_the_move_that_allowed_a_forced_win_comes_with_the_defence():
    review = reviewed("h8 h9 g8 g9 f8 a1 e8 d8 i8")
    turn = review.turning_point
    assert (turn.ply, turn.side, turn.fault) == (5, Side.O, Fault.LOSING_MOVE)
    assert str(turn.better.point) in {"e8", "i8", "d8", "j8"}
    assert turn.line[0] == turn.better.point
    assert turn.punished_in == 2
    assert [chance.proved for chance in review.chances] == [False] * 6 + [True] * 4
    assert review.chances[-1].score == 1


def test_a_missed_win_comes_with_the_line_that_wins():
    moves = "h8 h9 g8 g9 f8 f9 a1"
    (missed,) = (m for m in reviewed(moves).moments if m.ply == 6)
    assert (missed.fault, missed.better.proof, missed.punished_in) == (Fault.MISSED_WIN, 2, 2)
    won = Game.new(15, [*moves.split()[:6], *missed.line])
    assert won.outcome.winner is Side.X


def test_a_slower_win_is_no_mistake():
    review = reviewed("h8 a1 g8 a15 f8 o1 e8 o15 h9")
    assert not [moment for moment in review.moments if moment.ply == 8]


def test_a_game_with_no_moves_has_nothing_to_say():
    review = reviewed("")
    assert (len(review.chances), review.moments, review.turning_point) == (1, (), None)


def test_an_overlooked_threat_is_marked_even_in_a_hopeless_game():
    review = reviewed("a1 h8 a3 g7 a5 e5 o1 f6 o3 d4")
    last = review.last_chance
    assert (str(last.played), last.fault, last.punished_in) == ("o1", Fault.LOSING_MOVE, 2)
    assert last.better.reason is Reason.STOPS_OPEN_THREE
    # Nothing stops an open four.
    assert review.moments[-1] is last


def test_nobody_is_blamed_for_the_stones_of_an_opening():
    moves = "a1 h8 a3 g7 a5 e5 o1 f6 o3 d4"
    assert reviewed(moves).moments[0].ply < 5
    assert [moment.ply for moment in reviewed(moves, 5).moments] == [6]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_defence_to_practise_is_marked(seed):
    random, game = Random(seed), Game.new()
    while not game.outcome:
        game = game.play(finish(choose_move(game.board, 1 + len(game.moves) % 2, random)))
    marked = {moment.ply for moment in reviewed(" ".join(map(str, game.moves))).moments}
    defences = {miss.ply for miss in finish(find_misses(game, Side)) if miss.puzzle.is_defence}
    assert defences <= marked
    assert marked
