"""Analysis sets the solver to work wherever the network sees a win."""

from contextlib import suppress

import pytest

from engine.deep.network import deep_network
from engine.position import Position
from engine.rules import Game, Outcome
from engine.search import DEEP, PROVING, Search, Style
from engine.slices import finish
from engine.thinking import Effort, analyse
from engine.threats import LearningSolver, OutOfWorkError, Solver, forced_replies, known_win
from tests.diagrams import scramble

QUIET_WINS = ["h5 g5 i6 h9 g7 e10", "e7 e6 e8 j7 f8 d8 e9 g9"]
PLAYOUTS = 400


def grown(moves, style):
    search = Search(Position(Game.new(15, moves.split()).board), deep_network(), style=style)
    while search.playouts < PLAYOUTS and not search.root.proof:
        search.playout()
    return search


def test_learning_changes_no_length_even_when_the_solver_is_stopped_often():
    lengths = set()
    for seed in range(120):
        position = Position(scramble(seed, stones=8 + seed % 22))
        try:
            expected = Solver(position, threes=True).shortest(6, 200)
        except OutOfWorkError:
            continue
        solver, found = LearningSolver(position, ({}, {})), "nothing yet"
        while found == "nothing yet":
            with suppress(OutOfWorkError):
                found = solver.shortest(6, 16)
        assert (found and found.length) == (expected and expected.length), seed
        lengths.add(expected and expected.length)
    assert lengths >= {None, 3, 4, 5}


@pytest.mark.parametrize("moves", QUIET_WINS)
def test_analysis_proves_a_quiet_win_that_the_network_alone_does_not(moves):
    assert not grown(moves, DEEP).root.proof
    assert analysed(moves).proof > 0


def analysed(moves):
    return finish(analyse(Game.new(15, moves.split()).board, Effort(PLAYOUTS, 0, deep=True), 900))


def test_the_quiet_move_wins_against_every_point_of_the_board():
    search = grown(QUIET_WINS[1], PROVING)
    position = search.position
    win = known_win(position, search.wins)
    position.push(win.move)
    assert forced_replies(position) is None
    for reply in position.empty_cells():
        position.push(reply)
        # Without zones, a proof rests on no claim about where a reply matters.
        after = Search(position, deep_network(), search, Style(proving=True))
        while not after.root.proof and after.playouts < 10 * PLAYOUTS:
            after.playout()
        assert after.root.proof > 0, position.point(reply)
        position.pop()


@pytest.mark.parametrize("size", [15, 20])
def test_every_move_that_is_shown_to_lose_has_a_line_to_the_winning_stone(size):
    game = Game.new(size, ["k5", "k7", "j6", "g9", "i7", "l9", "l7", "m13", "j5"])
    analysis = finish(analyse(game.board, Effort(4000, 500, deep=True), 900, count=10))
    assert analysis.proof < 0
    for candidate in analysis.candidates:
        assert Game.new(size, game.moves + candidate.line).outcome is Outcome.X


def test_the_line_of_a_quiet_win_shows_a_defence_and_no_stray_stone():
    game = Game.new(20, ["k5", "k7", "j6", "g9", "i7", "l9", "l7", "m13"])
    analysis = finish(analyse(game.board, Effort(4000, 500, deep=True), 900))
    quiet, reply, *_ = line = analysis.candidates[0].line
    assert max(abs(quiet.col - reply.col), abs(quiet.row - reply.row)) <= 2
    assert Game.new(20, game.moves + line).outcome is Outcome.X
