from contextlib import contextmanager

import pytest

from engine.matches.elo import Score
from engine.matches.referee import Ending, play_game, play_match, score
from engine.rules import Board, Game, Outcome, Point, Side
from tests.engine.matches.players import Failing, Listed, Stubborn

LINER = Listed("b2 c2 d2 e2 f2")
IDLER = Listed("a9 c9 e9 g9 i9 a7")


def drawn_board(*empty):
    """Pairs of stones, so that nobody has more than two in a row."""
    points = [point for point in Board(10).empty_points() if str(point) not in empty]
    x = {point for point in points if (point.col // 2 + point.row) % 2}
    return Board.set_up(10, x, set(points) - x, Side.X)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_opening_is_played_with_both_colours(jobs):
    openings = [Game.new(10, ["j5"]), Game.new(15)]
    games = list(play_match(LINER, IDLER, openings, jobs))
    assert [(played.game.size, played.first_side, played.outcome) for played in games] == [
        (10, Side.X, Outcome.X),
        (10, Side.O, Outcome.O),
        (15, Side.X, Outcome.X),
        (15, Side.O, Outcome.O),
    ]
    assert games[0].game.moves[0] == Point.parse("j5")
    assert score(games) == Score(4, 0, 0)


def test_a_dead_five_does_not_end_the_game():
    edge = Listed("a1 b1 c1 d1 e1 a5")
    played = play_game(edge, Listed("f1 b3 c3 d3 e3 f3"), Game.new(10), Side.X)
    assert (played.outcome, played.ending, played.fault) == (Outcome.O, Ending.LINE, None)
    assert score([played]) == Score(0, 0, 1)


@pytest.mark.parametrize(
    ("player", "ending", "fault"),
    [
        (Stubborn(Point(4, 4)), Ending.ILLEGAL_MOVE, "e5 is taken"),
        (Stubborn(Point(10, 0)), Ending.ILLEGAL_MOVE, "k1 is off the 10x10 board"),
        (Failing(TimeoutError("too slow")), Ending.TIMEOUT, "too slow"),
        (Failing(ZeroDivisionError()), Ending.CRASH, "ZeroDivisionError"),
    ],
)
def test_a_fault_loses_the_game_and_is_reported(player, ending, fault):
    games = list(play_match(IDLER, player, [Game.new(10)]))
    assert {(played.ending, played.fault) for played in games} == {(ending, fault)}
    assert score(games) == Score(2, 0, 0)


def test_a_player_that_cannot_start_loses_and_the_other_is_released():
    released = []

    class Tidy:
        @contextmanager
        def seat(self, opening):
            yield None
            released.append(opening)

    class Absent:
        def seat(self, opening):
            raise OSError("not there")

    games = list(play_match(Tidy(), Absent(), [Game.new()]))
    assert score(games) == Score(2, 0, 0)
    assert len(released) == 2


def test_a_deadlocked_board_is_drawn_at_once():
    played = play_game(IDLER, IDLER, Game.from_board(drawn_board("a9", "c9")), Side.X)
    assert (played.outcome, played.ending, played.game.moves) == (Outcome.DRAW, Ending.DEADLOCK, ())


def test_a_full_board_is_a_draw():
    played = play_game(IDLER, IDLER, Game.from_board(drawn_board()), Side.X)
    assert played.ending is Ending.FULL_BOARD
    assert score([played]) == Score(0, 1, 0)
