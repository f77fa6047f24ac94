import pytest

from engine.files import Note, Problem, Remark, read_games
from engine.rules import Outcome, Point, Side
from tests.engine.files.reading import all_moves, moves, only, refusal

TAGS = '[Event "?"]\n[Black "first"]\n[White "second"]\n[Result "1-0"]\n[GameType "61,15"]\n\n'
WIN = "1. b2 a9 2. c2 c9 3. d2\ne9 4. e2 g9 5. f2 1-0\n"


def test_a_game_has_names_a_size_and_wrapped_moves():
    record = only(TAGS.replace("61,15", "61,10") + WIN)
    assert (record.x_name, record.o_name, record.notes) == ("first", "second", ())
    assert (record.game.size, len(record.game.moves), record.game.outcome) == (10, 9, Outcome.X)


@pytest.mark.parametrize(
    ("text", "x_name", "winner"),
    [
        ("1. h8 i9 2. j8 white 3. -- a1 4. a2 1-0", "first", Outcome.X),
        ("1. h8 i9 2. j8 black 3. a1 a2 1-0", "second", Outcome.O),
    ],
)
def test_a_swap_places_no_stone_and_decides_who_has_x(text, x_name, winner):
    record = only(TAGS + text)
    assert moves(TAGS + text) == "h8 i9 j8 a1 a2"
    assert record.x_name == x_name
    assert record.notes == (Note(Remark.RESULT_DIFFERS, claimed=winner),)


def test_one_download_holds_many_games():
    games = read_games(f"{TAGS}{WIN}\n{TAGS}1. h8 1/2-1/2\n\n{TAGS}0-1\n\n{TAGS}1. a1 *")
    assert [len(record.game.moves) for record in games] == [9, 1, 0, 1]
    assert games[1].notes[0].claimed is Outcome.DRAW


def test_tags_may_share_a_line_and_leave_out_the_size():
    assert only('[Black "first"] [White "second"] 1. q1 0-1').game.size == 20


def test_a_won_game_needs_no_result():
    assert only(TAGS + WIN.removesuffix("1-0\n")).game.outcome is Outcome.X


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TAGS.replace("61,15", "61,19") + WIN, "line 5: the board is 19x19"),
        (TAGS.replace("61,15", "61,big") + WIN, "line 5: cannot make sense of '61,big'"),
        (TAGS + "1. h8 p1 2. a1 0-1", "line 7, move 2: p1 is off the 15x15 board"),
        (TAGS + "1. h8 i9\n2. h1", "line 8, move 4: the game is cut off"),
    ],
)
def test_an_error_names_the_place(text, message):
    assert str(refusal(text)).startswith(message)


def test_a_game_cut_anywhere_before_its_last_move_is_refused():
    text = TAGS + WIN
    cuts = range(len('[Event "'), text.index("f2") + 2)
    assert {refusal(text[:cut]).problem for cut in cuts} == {Problem.CUT_OFF}


@pytest.mark.parametrize(
    ("text", "x_name"),
    [
        ("1. a1 a3 2. c1 c3 3. e1 e3 4. -- g3 5. g1 *", "first"),
        ("1. a1 a3 2. c1 white 3. -- c3 4. -- g3 5. g1 *", "first"),
        ("1. a1 a3 2. c1 black 3. c3 e1 4. e3 -- 5. g3 g1 *", "second"),
    ],
)
def test_a_pass_after_the_opening_changes_neither_colours_nor_names(text, x_name):
    record = only(TAGS + text)
    board = record.game.board
    assert [board.stone(Point.parse(name)) for name in ("g1", "g3")] == [Side.X, Side.O]
    assert (record.x_name, record.notes[0].remark) == (x_name, Remark.STARTS_LATER)


def test_a_bad_game_does_not_refuse_the_others():
    assert all_moves(f"{TAGS}1. h8 *\n\n{TAGS}1. h8\nh8 2. a1 0-1\n\n{TAGS}1. a1 *") == [
        "h8",
        "game 2, line 16, move 2: h8 is already taken",
        "a1",
    ]
