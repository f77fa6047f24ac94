import numpy as np
import pytest

from engine.deep.network import deep_network
from engine.network import shipped_network
from engine.position import Position
from engine.rules import SIZES, Board, Point, Side
from tests.diagrams import board, marks, scramble


@pytest.fixture(params=[shipped_network, deep_network], ids=["small", "deep"])
def judge(request):
    def judge(start):
        policy, value = request.param()(Position(start))
        return policy.reshape(start.size, start.size), value

    return judge


def moved(start, move):
    x, o = ([move(point) for point in stones] for stones in (start.x, start.o))
    return Board.set_up(start.size, x, o, start.turn)


@pytest.mark.parametrize("size", SIZES)
def test_every_empty_point_is_scored_and_no_taken_one(judge, size):
    start = scramble(size, size=size)
    policy, value = judge(start)
    scored = {Point(int(col), int(row)) for row, col in np.argwhere(np.isfinite(policy))}
    assert scored == set(start.empty_points())
    assert -1 <= value <= 1


@pytest.mark.parametrize("size", SIZES)
def test_a_mirror_changes_nothing(judge, size):
    start = scramble(3, size=size, stones=12)
    policy, value = judge(start)
    for mirror, expected in (
        (lambda p: Point(p.row, p.col), policy.T),
        (lambda p: Point(p.col, size - 1 - p.row), policy[::-1]),
    ):
        seen, seen_value = judge(moved(start, mirror))
        assert np.allclose(seen, expected, rtol=0, atol=0.05)
        assert seen_value == pytest.approx(value, abs=0.01)


def test_it_does_not_matter_which_side_has_which_stones(judge):
    start = scramble(4, stones=13)
    policy, value = judge(start)
    swapped, swapped_value = judge(Board(start.size, start.o, start.x, start.turn.other))
    assert np.array_equal(policy, swapped)
    assert value == swapped_value


def test_it_sees_a_crossing_of_two_open_twos(judge):
    diagram = """
        . . X
        . . X
        X X *
    """
    start = board(diagram, at="f7")
    policy, value = judge(start)
    row, col = divmod(int(policy.argmax()), start.size)
    assert Point(col, row) in marks(diagram, "*", at="f7") or value > 0.9
    assert value > 0.5
    assert judge(start.passed())[1] < 0


@pytest.mark.parametrize("stones", [0, 1, 99])
def test_an_empty_board_and_a_nearly_full_one_are_judged(judge, stones):
    points = Board(10).empty_points()[:stones]
    x, o = ([p for p in points if (p.col + 2 * p.row) % 4 // 2 == side] for side in (0, 1))
    policy, value = judge(Board.set_up(10, x, o, Side.X))
    assert np.isfinite(policy).sum() == 100 - stones
    assert -1 <= value <= 1
