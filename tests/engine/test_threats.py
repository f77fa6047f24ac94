import pytest

from engine.position import Position
from engine.rules import Point
from engine.threats import OutOfWorkError, Solver
from tests.diagrams import board, scramble

PLENTY = 1_000_000


def solve(start, *, threes, length=8):
    position = Position(start)
    win = Solver(position, threes=threes).shortest(length, PLENTY)
    return win and (str(position.point(win.move)), win.length)


def every_reply_loses(position, length):
    """Tries every empty point for the defender, where the solver tries only those that matter."""
    if position.wins(position.turn):
        return False
    for cell in range(position.grid.area):
        if not position.stones >> 2 * cell & 0b11:
            position.push(cell)
            win = Solver(position, threes=True).find(length, PLENTY)
            position.pop()
            if not win:
                return False
    return True


def test_a_four_three_wins_in_three():
    start = board(
        """
        . . . . X
        . . . . X
        O X X X .
        """,
        at="d6",
    )
    assert solve(start, threes=False) == ("h6", 3)


def test_a_four_that_can_only_become_a_dead_five_forces_nothing():
    start = board(
        """
        . . . . X . .
        . . . . X . .
        O X X X . . O
        """,
        at="d6",
    )
    assert solve(start, threes=False) is None


def test_the_far_end_is_tried_as_a_defence():
    # After h6, blocking at i6 loses to h5 or h9, but closing j6 makes a four of O's own.
    diagram = """
        . . . . X . .
        . . . . X . .
        O X X X . . .
        . . . . . . O
        . . . . . . O
        . . . . . . {}
    """
    assert solve(board(diagram.format("."), at="d3"), threes=False) == ("h6", 3)
    assert solve(board(diagram.format("O"), at="d3"), threes=False) is None


def test_two_open_threes_win_unless_a_counter_four_breaks_them():
    diagram = """
        . . . X . . . .
        . . . X . . . .
        . X X . . . . .
        . . . . . . . .
    """
    start = board(diagram, at="e5")
    assert solve(start, threes=False) is None
    assert solve(start, threes=True, length=3) == ("h6", 3)
    for name in ("m10", "m11", "m12"):
        start = start.put(Point.parse(name), start.turn.other)
    start = start.put(Point.parse("m9"), start.turn)
    assert solve(start, threes=True, length=3) is None


def test_every_win_that_it_reports_holds_against_every_reply():
    lengths = []
    for seed in range(250):
        position = Position(scramble(seed, stones=10 + seed % 12))
        win = Solver(position, threes=True).shortest(5, PLENTY)
        if win and win.length > 1:
            position.push(win.move)
            assert every_reply_loses(position, win.length - 1), seed
            lengths.append(win.length)
    assert set(lengths) == {2, 3, 4, 5}


def test_it_misses_no_win_in_two():
    found = 0
    for seed in range(60):
        start = scramble(seed, stones=16, spread=6)
        position = Position(start)
        exists = bool(position.wins(position.turn))
        for point in start.empty_points():
            position.push(position.cell(point))
            exists = exists or every_reply_loses(position, 1)
            position.pop()
        assert bool(solve(start, threes=False, length=2)) is exists, seed
        found += exists
    assert 5 < found < 55


def test_running_out_of_work_leaves_the_position_whole_and_loses_no_progress():
    start = board("X X . .\n. . . .\n. O . X", at="g7")
    position = Position(start)
    solver = Solver(position, threes=True)
    with pytest.raises(OutOfWorkError):
        solver.find(6, work=1)
    assert position.keys == Position(start).keys
    assert solver.find(6, PLENTY) == Solver(position, threes=True).find(6, PLENTY)
