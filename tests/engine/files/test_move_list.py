import pytest

from engine.files import Note, Problem, Remark
from engine.rules import Outcome
from tests.engine.files.reading import moves, only, refusal


@pytest.mark.parametrize(
    "text",
    [
        "h8 i9 h10",
        "h8i9h10",
        "H8, I9, H10.",
        "h8;i9|h10",
        "h8-i9–h10",
        "h8_i9 → h10",
        "1. h8 i9 2. h10",
        "1.h8 2.i9 3.h10",
        "1) h8\r\n2) i9\r\n3) h10\r\n",
        "1. h8 1... i9 2. h10 *",
        "1\th8\ti9\n2\th10\n",
        "#1 h8 #2 i9 #3 h10",
        "h8#i9#h10",
        "A short game\n\nMove,X,O\n1,h8,i9\n2,h10,",
        "(h8) (i9) (h10)",
        '["h8", "i9", "h10"]',
        "h08\u00a0i09\u200bh10",
        "ｈ８，ｉ９，ｈ１０",
        "# not a1\nh8 i9 h10 # nor a2",
        "1. h8 i9 2. h10 white 3. --",
    ],
)
def test_case_numbering_and_separators_do_not_matter(text):
    assert moves(text) == "h8 i9 h10"


@pytest.mark.parametrize(
    ("text", "given", "size"),
    [("a1 o15", None, 15), ("a1 p1", None, 20), ("a16", None, 20), ("a1", 10, 10), ("a1", 20, 20)],
)
def test_the_size_is_the_one_given_or_else_what_the_points_need(text, given, size):
    assert only(text, given).game.size == size


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("h8 i9\nH8", None, "line 2, move 3: h8 is already taken"),
        ("h8 k9", 10, "line 1, move 2: k9 is off the 10x10 board"),
        ("h8 u1", None, "line 1, move 2: u1 is off the 20x20 board"),
        ("h8 h0", None, "line 1, move 2: h0 is off the 15x15 board"),
        ("1.h8i92.h9", None, "line 1, move 2: i92 is off the 20x20 board"),
        ("h8\nhello i9", None, "line 2, move 2: cannot make sense of 'hello'"),
        ("Title\nSize 10\nh8", None, "line 2, move 1: cannot make sense of 'Size'"),
        ("h8 9 j10", None, "line 1, move 2: cannot make sense of '9'"),
        ("h8 1-0 i9", None, "line 1, move 2: cannot make sense of 'i9'"),
        ("h8 i9 h", None, "line 1, move 3: the game is cut off"),
        ("1. h8 i9\n2.", None, "line 2, move 3: the game is cut off"),
    ],
)
def test_an_error_names_the_place(text, size, message):
    assert str(refusal(text, size)) == message


def test_an_error_has_its_place_in_fields():
    error = refusal("h8\n\nk9", 10)
    assert error.problem is Problem.OFF_BOARD
    assert (error.line, error.move, error.point, error.size) == (3, 2, "k9", "10x10")


def test_an_unsupported_size_cannot_be_given():
    assert refusal("h8", 19).problem is Problem.UNSUPPORTED_SIZE


def test_a_five_that_is_dead_here_is_noted():
    record = only("a1 f1 b1 a5 c1 c5 d1 e5 e1 1-0")
    assert record.game.outcome is None
    assert record.notes == (Note(Remark.RESULT_DIFFERS, claimed=Outcome.X, actual=None),)
    assert "a win for X, but" in str(record.notes[0])


def test_a_result_that_agrees_is_not_noted():
    assert only("a1 a5 b1 c5 c1 e5 d1 g5 e1 1-0").notes == ()


def test_a_game_played_on_ends_at_the_win_even_if_the_five_is_closed_later():
    record = only("a1 a5 b1 c5 c1 e5 d1 g5 e1 f1 h8")
    assert (len(record.game.moves), record.game.outcome) == (9, Outcome.X)
    assert record.notes == (Note(Remark.PLAYED_ON, move=9, dropped=2, actual=Outcome.X),)
    assert "at move 9" in str(record.notes[0])
