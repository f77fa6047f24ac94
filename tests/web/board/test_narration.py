import pytest

from engine.rules import Board, Game, Point, Side
from web.py.board.narration import change_text, position_text
from web.py.board.picture import Picture


def told(row, *, threats=True):
    """`row` is row 1 from the edge, and X plays at its `*`."""
    x, o, (move,) = ([Point(i, 0) for i, m in enumerate(row) if m == mark] for mark in "XO*")
    before = Board.set_up(15, x, o, Side.X)
    return change_text(before, Picture.of(Game.from_board(before, [move]), tells_threats=threats))


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("...X*", "X plays e1."),
        ("...XX*", "X plays f1. Open three: d1, e1, f1."),
        ("...X.X*", "X plays g1. Open three: d1, f1, g1."),
        ("O.XX*", "X plays e1. In a row: c1, d1, e1."),
        ("OXX.X*", "X plays f1. Four: b1, c1, e1, f1."),
        ("..XXX*", "X plays f1. Open four: c1, d1, e1, f1."),
        ("OXXX*.O", "X plays e1. In a row: b1, c1, d1, e1."),
    ],
)
def test_a_move_is_told_with_what_it_threatens_under_the_rule(row, text):
    assert told(row) == text


def test_where_hints_are_not_allowed_only_what_is_plain_to_see_is_told():
    assert told("..XXX*", threats=False) == "X plays f1. In a row: c1, d1, e1, f1."
    assert told("OXX.X*", threats=False) == "X plays f1."


def test_a_move_comes_before_its_reply_and_both_can_be_taken_back():
    game = Game.new(15, ["h8", "a1"])
    assert change_text(game.start, Picture.of(game)) == "X plays h8. O plays a1."
    assert change_text(game.board, Picture(game.start)) == "Taken back: a1, h8."


def test_another_position_is_listed_and_not_announced():
    game = Game.new(15, ["h8", "a1", "h9"])
    assert change_text(game.start, Picture.of(game)) == ""
    assert position_text(game.board).endswith("X: h8, h9. O: a1.")
