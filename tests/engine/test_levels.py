from random import Random

import pytest

from engine import levels
from engine.ladder import RATINGS
from engine.levels import LEVELS, choose_move
from engine.matches.referee import play_match, score
from engine.rules import SIZES, Board, Game, GameOverError, Point, Side
from engine.slices import finish
from engine.thinking import Effort, Memory
from tests.diagrams import board, marks, scramble, winning_points
from training.openings import level_openings
from training.players import Beginner, Contender

ALERT_LEVELS = range(4, 13)


@pytest.fixture(autouse=True)
def _small_top_level(monkeypatch):
    """Work, not time, must end the thinking, or a test would depend on the machine."""
    effort = Effort(playouts=300, solver_nodes=300, deep=True)
    monkeypatch.setattr(levels, "FULL_STRENGTH", effort)
    monkeypatch.setattr(levels, "MOST_SECONDS", 1000)
    monkeypatch.setattr(levels, "_memory", Memory())
    monkeypatch.setitem(LEVELS, 12, effort)


def move(start, level, seed=0, seconds=1000):
    return finish(choose_move(start, level, Random(seed), seconds))


@pytest.fixture(scope="module")
def urgent():
    """Boards with a win in one or else a save, each with the moves that will do."""
    found = []
    for seed in range(400):
        start = scramble(seed, stones=30)
        good = winning_points(start, start.turn)
        if not good and winning_points(start, start.turn.other):
            foe = start.turn.other
            good = {p for p in start.empty_points() if not winning_points(start.play(p), foe)}
        if good:
            found.append((start, good))
        if len(found) == 40:
            break
    return found


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", SIZES)
def test_every_level_opens_near_the_centre_and_answers_on_an_empty_point(level, size):
    start = Board(size)
    first = move(start, level)
    assert max(abs(first.col - start.centre.col), abs(first.row - start.centre.row)) <= 3
    assert start.play(first).is_empty(move(start.play(first), level))


@pytest.mark.parametrize("level", ALERT_LEVELS)
def test_from_level_four_no_win_or_save_is_missed_even_with_no_time(level, urgent):
    for seed, (start, good) in enumerate(urgent):
        assert move(start, level, seed, seconds=0) in good, seed


@pytest.mark.parametrize("level", ALERT_LEVELS)
def test_a_five_that_would_be_dead_is_not_taken_for_a_win(level):
    diagram = """
        O X X X X . O
        . . . . . . .
        . O O * O O .
    """
    assert {move(board(diagram, at="d6"), level)} == marks(diagram, "*", at="d6")


def test_the_top_level_closes_a_far_end_where_only_that_holds():
    diagram = """
        . . . . . . . .
        O X X X X . * .
        . . . . . . O .
        . . . . . . O .
        . . . . . . O .
    """
    assert {move(board(diagram, at="d5", turn=Side.O), 12)} == marks(diagram, "*", at="d5")


def test_the_top_level_wins_through_a_blocked_line_with_an_overline():
    assert move(board("O X X X . X X O", at="d8"), 12) == Point.parse("h8")


def test_the_top_level_varies_its_game():
    def opening(seed):
        game = Game.new(15, ["h8"])
        for _ in range(3):
            game = game.play(move(game.board, 12, seed))
            game = game.play(move(game.board, 8))
        return game.moves

    assert len({opening(seed) for seed in range(6)}) >= 4


def test_level_one_loses_most_games_to_a_beginner():
    games = play_match(Contender(LEVELS[1]), Beginner(), level_openings([15], 20, seed=0))
    assert 0 < score(games).share < 0.5


def test_a_novice_overlooks_a_diagonal_more_often_than_a_row():
    def blocks(diagram):
        start, stops = board(diagram, at="e5", turn=Side.O), marks(diagram, "*", at="e5")
        return sum(move(start, 2, seed) in stops for seed in range(60))

    diagonal = """
        * . . . .
        . X . . .
        . . X . .
        . . . X .
        . . . . *
    """
    assert blocks("* X X X *") > blocks(diagonal) > 0


def test_no_move_is_made_once_the_game_is_over():
    with pytest.raises(GameOverError):
        move(board("X X X X X", at="f8"), 1)


def test_every_level_is_rated_above_the_one_before():
    assert list(RATINGS) == list(LEVELS)
    assert list(RATINGS.values()) == sorted(set(RATINGS.values()))
