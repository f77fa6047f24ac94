import pytest

from engine.position import Position
from engine.rules import Point
from engine.slices import finish
from engine.threats import OutOfWorkError, Solver, forced_replies
from puzzles.proving import Allowance, Prover
from puzzles.survey import Flaw, Survey, glance, only_defence, survey
from tests.diagrams import board, scramble

PLENTY = 1_000_000


def brute_wins(position, length):
    """Every winning move, by trying every empty point for both sides."""
    return [cell for cell in position.empty_cells() if brute_move(position, cell, length)]


def brute_move(position, cell, length):
    if cell in position.cells(position.wins(position.turn)):
        return True
    if length == 1:
        return False
    position.push(cell)
    won = not position.wins(position.turn) and all(
        brute_reply(position, reply, length - 1) for reply in position.empty_cells()
    )
    position.pop()
    return won


def brute_reply(position, reply, length):
    position.push(reply)
    won = position.wins(position.turn) or (
        length > 1 and any(brute_move(position, cell, length) for cell in position.empty_cells())
    )
    position.pop()
    return won


def test_every_win_in_three_is_that_of_a_search_of_the_whole_board():
    checked = 0
    for seed in range(400):
        start = scramble(seed, stones=34, spread=9)
        prover = Prover(start)
        win = finish(prover.shortest(3, 0, Allowance(PLENTY)))
        if win and win.length == 3:
            position = Position(start)
            expected = tuple(sorted(map(position.point, brute_wins(position, 3))))
            assert finish(survey(start, PLENTY)) == Survey(3, expected), seed
            if (checked := checked + 1) == 5:
                return
    pytest.fail("too few positions")


@pytest.fixture(scope="module")
def quiet_win():
    """A position that is won in four, though not by threats alone."""
    for seed in range(2000):
        start = scramble(seed, stones=16, spread=7)
        if not Solver(Position(start), threes=True).find(4, PLENTY):
            prover = Prover(start)
            if win := finish(prover.find(4, 1, Allowance(PLENTY))):
                position = Position(start.play(prover.position.point(win.move)))
                if forced_replies(position) is None:
                    return start, prover.position.point(win.move)
    return pytest.fail("no such position")


def test_a_quiet_win_holds_against_every_reply(quiet_win):
    start, move = quiet_win
    after = start.play(move)
    for reply in after.empty_points():
        assert finish(Prover(after.play(reply)).find(3, 0, Allowance(PLENTY))), reply
    found = finish(survey(start, PLENTY))
    assert found.length == 4
    assert move in found.wins


def test_work_that_runs_out_leaves_the_position_as_it_was(quiet_win):
    start, _ = quiet_win
    prover, allowance = Prover(start), Allowance(3)
    with pytest.raises(OutOfWorkError):
        finish(prover.find(4, 1, allowance))
    assert (allowance.nodes, prover.position.stones) == (0, Position(start).stones)
    assert finish(prover.find(4, 1, Allowance(PLENTY)))
    assert finish(survey(start, 3)) is Flaw.TOO_DEEP


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("X X X X X", Flaw.ALREADY_OVER),
        ("O X X X X . O", Flaw.NO_WIN),
        ("O X X X X . .", Survey(1, (Point.parse("i8"),))),
        # Only one of the two fours cannot be killed at its far end.
        ("O . . X X X . . .", Survey(2, (Point.parse("j8"),))),
    ],
)
def test_a_position_is_surveyed_under_our_rule(line, found):
    start = board(line, at="d8")
    assert finish(survey(start, PLENTY)) == finish(glance(start, PLENTY)) == found


def test_a_four_with_two_answers_has_no_only_defence_and_one_with_one_has():
    assert finish(only_defence(board("X O O O O . .", at="d8"), PLENTY)) is None
    assert finish(only_defence(board("X . O O O O . .", at="d8"), PLENTY)) == Point.parse("j8")
    assert finish(only_defence(board(". . O O O O . .", at="d8"), PLENTY)) is None
