import pytest

from engine.position import Position
from engine.reasons import Line, Reason, explain
from engine.rules import Board, Point, Side
from tests.diagrams import board, marks, scramble, winning_points

# X is to move at `*`.
CASES = {
    Reason.WINS: "O X X X X * .",
    Reason.WINS_BY_OVERLINE: "O X X X * X X O",
    Reason.BLOCKS_FOUR: "X O O O O * .",
    Reason.CLOSES_FAR_END: "X O O O O . *",
    Reason.BLOCKS_ONE_OF_TWO: ". . O O O O * .",
    Reason.LEAVES_FOUR: "* X O O O O . .",
    Reason.OPEN_FOUR: ". . X X X * . .",
    Reason.STOPS_OPEN_THREE: ". . O O O * . .",
    Reason.FOUR: "O X X X * . .",
    Reason.OPEN_THREE: ". . X X * . . .",
    Reason.BUILDS_LINE: ". . X * . . .",
    Reason.HINDERS: ". . O O * . .",
    Reason.QUIET: "O . . . . . . *",
    Reason.FOUR_FOUR: """
        . . . . O
        . . . . X
        . . . . X
        . . . . X
        O X X X *
    """,
    Reason.FOUR_THREE: """
        . . . . X
        . . . . X
        O X X X *
    """,
    Reason.THREE_THREE: """
        . . X
        . . X
        X X *
    """,
    Reason.STOPS_FORK: """
        . . . . X
        . . . . O
        . . . . O
        . . . . O
        X O O O *
    """,
    Reason.COUNTER_FOUR: """
        . O O O . .
        . . . . . .
        . . . . . .
        O X X X * .
    """,
    Reason.TAKES_CROSSING: """
        . . O
        . . O
        O O *
    """,
    Reason.BUILDS_LINES: """
        . . X
        X . *
    """,
}


def explained(diagram):
    (point,) = marks(diagram, "*", at="e6")
    return explain(board(diagram, at="e6"), point)


@pytest.mark.parametrize(("reason", "diagram"), CASES.items())
def test_the_reason_names_what_the_move_does(reason, diagram):
    hint = explained(diagram)
    assert hint.reason is reason
    assert bool(hint.lines) is (reason is not Reason.QUIET)


def test_the_first_stone_takes_the_centre():
    assert explain(Board(), Point.parse("h8")).reason is Reason.CENTRE


def test_a_four_that_would_be_a_dead_five_is_not_called_a_four():
    assert explained("O X X X * . O").reason is Reason.QUIET


def test_a_three_with_no_room_for_an_open_four_is_not_called_open():
    assert explained("O . X X * . . .").reason is Reason.BUILDS_LINE


def test_the_line_of_a_far_end_runs_from_the_four_to_the_move():
    hint = explained(CASES[Reason.CLOSES_FAR_END])
    assert hint.lines == (Line(Side.O, Point.parse("f6"), Point.parse("k6")),)


def test_both_lines_of_a_fork_are_drawn():
    lines = explained(CASES[Reason.FOUR_THREE]).lines
    assert {(str(line.start), str(line.end)) for line in lines} == {("f6", "i6"), ("i6", "i8")}


def is_true(reason, before, point):
    me, foe, after = before.turn, before.turn.other, before.play(point)
    threatens, threatened = winning_points(after, me), winning_points(after, foe)
    forks = [Position(after).forks(list(Side).index(side)) for side in (me, foe)]
    match reason:
        case Reason.WINS | Reason.WINS_BY_OVERLINE:
            return point in winning_points(before, me)
        case Reason.BLOCKS_FOUR:
            return point in winning_points(before, foe) and not threatened
        case Reason.CLOSES_FAR_END:
            return winning_points(before, foe) - {point} and not threatened
        case Reason.BLOCKS_ONE_OF_TWO:
            return point in winning_points(before, foe) and threatened
        case Reason.LEAVES_FOUR:
            return threatened
        case Reason.OPEN_FOUR | Reason.FOUR_FOUR:
            return len(threatens) > 1 and not Position(after).saves()
        case Reason.FOUR | Reason.FOUR_THREE | Reason.COUNTER_FOUR:
            return threatens
        case Reason.OPEN_THREE | Reason.THREE_THREE:
            return forks[0]
        case Reason.STOPS_OPEN_THREE | Reason.STOPS_FORK:
            return Position(before).forks(list(Side).index(foe)) and not forks[1]
    return threatens <= winning_points(before, me) and after.outcome() is None


def test_whatever_the_move_its_reason_is_true():
    seen = set()
    for seed in range(40):
        before = scramble(seed, stones=12 + seed % 14, spread=6)
        for point in before.empty_points()[seed % 2 :: 2]:
            reason = explain(before, point).reason
            assert is_true(reason, before, point), (seed, point, reason)
            seen.add(reason)
    assert len(seen) >= 16
