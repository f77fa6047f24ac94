from random import Random

import pytest

from engine.files import Note, Problem, Remark, read_games
from engine.rules import Game, Outcome
from tests.engine.files.reading import all_moves, moves, only, refusal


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
        "1. h8\n1. i9\n1. h10",
        "h8\n\ni9\n\nh10",
        "黑h8 白i9 黑h10",
        "# 19x19\nh8 i9 h10",
        "# from gomocalc.com/#/a1b2\nh8 i9 h10",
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
        ("h8 i9\nI9 a1", None, "line 2, move 3: i9 is already taken"),
        ("h8 k9 a1", 10, "line 1, move 2: k9 is off the 10x10 board"),
        ("t8 u1 a1", None, "line 1, move 2: u1 is off the 20x20 board"),
        ("h8 h0 a1", None, "line 1, move 2: h0 is off the 15x15 board"),
        ("1.h8i92.h9", None, "line 1, move 2: i92 is off the 15x15 board"),
        ("h8\nhello i9", None, "line 2, move 2: cannot make sense of 'hello'"),
        ("h8\nhello\ni9", None, "line 2, move 2: cannot make sense of 'hello'"),
        ("h8 i9\nthen I played j9", None, "line 2, move 3: cannot make sense of 'then'"),
        ("h8 i9\nhh", None, "line 2, move 3: cannot make sense of 'hh'"),
        ("h8 i9 j9\nk9 i9 l9\nm9 n9 o9", None, "line 2, move 5: i9 is already taken"),
        ("u1", None, "line 1, move 1: u1 is off the 15x15 board"),
        ("h8 9 j10", None, "line 1, move 2: cannot make sense of '9'"),
        ("h8 1-0 i9", None, "line 1, move 2: cannot make sense of 'i9'"),
        ("h8 i9 h", None, "line 1, move 3: the game is cut off"),
        ("1. h8 i9\n2.", None, "line 2, move 3: the game is cut off"),
    ],
)
def test_an_error_names_the_place(text, size, message):
    assert str(refusal(text, size)) == message


def test_an_error_has_its_place_in_fields():
    error = refusal("h8\n\nk9 a1", 10)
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


@pytest.mark.parametrize(
    "around",
    [
        "Game 2: Lan vs Mai\n{}",
        "Ván 12, 2026-03-01\n\n{}",
        "2026-03-01\n7\n{}",
        "Bảng A1: Lan gặp Mai\n{}",
        "ເກມ 3\n{}",
        "Round 3: {}",
        "https://example.org/games/12\n{}",
        "{}\nLan won in 12 minutes",
        "-----\n{}\n-----",
    ],
)
def test_titles_may_have_digits(around):
    assert moves(around.format("h8 i9 h10")) == "h8 i9 h10"


@pytest.mark.parametrize(
    "start",
    ["# 10x10\n", "10×10\n", "10x10 ", "Size: 10\n", "Bàn cờ 10 x 10, ván 2\n", "10\n", "10 "],
)
@pytest.mark.parametrize("given", [None, 20])
def test_a_stated_size_is_used_whatever_is_given(start, given):
    game = only(f"{start}h8 i9", given).game
    assert (game.size, len(game.moves)) == (10, 2)


def test_a_stated_size_may_be_unsupported():
    assert str(refusal("Club night\n19x19\nh8")).startswith("line 2: the board is 19x19")


def test_the_numbers_of_a_table_are_no_sizes():
    points = [f"{column}{row}" for row in (1, 4, 7) for column in "acegikm"]
    table = "".join(f"{number} {point}\n" for number, point in enumerate(points, 1))
    assert (moves(table), only(table).game.size) == (" ".join(points), 15)


WON, ALSO_WON = "b2 a9 c2 c9 d2 e9 e2 g9 f2", "k3 o1 k4 o3 k5 o5 k6 o7 k7"
GAPS = [" "] * 6 + ["\n", "\n\n"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8 i9 j9\nh8 g7 f6\nh8 a1", ["h8 i9 j9", "h8 g7 f6", "h8 a1"]),
        ("h8 i9\nh8 g7", ["h8 i9", "h8 g7"]),
        ("h8 i9 j9\ni9 g7 h8", ["h8 i9 j9", "i9 g7 h8"]),
        (f"{WON}\n{ALSO_WON}", [WON, ALSO_WON]),
        (f"{WON}\nh8 c2 h9", [WON, "h8 c2 h9"]),
        ("1. h8 i9 j9\n2. h8 g7 f6", ["h8 i9 j9", "h8 g7 f6"]),
        ("1. h8 i9\n2. j9\n1. h8 g7\n2. f6", ["h8 i9 j9", "h8 g7 f6"]),
        ("h8 i9 j9\nk9\n\nh8 g7 f6\ne5", ["h8 i9 j9 k9", "h8 g7 f6 e5"]),
        ("h8 i9 1-0\na1 b2 0-1", ["h8 i9", "a1 b2"]),
        ("Game 1\nh8 i9\nGame 2\na1\nb2", ["h8 i9", "a1 b2"]),
        ("Game 1: h8 i9\nGame 2: a1 b2", ["h8 i9", "a1 b2"]),
        ("h8 i9 j9\nh8 oops\nh8 g7", ["h8 i9 j9", "game 2, line 2, move 2: ", "h8 g7"]),
    ],
)
def test_a_list_can_hold_several_games(text, games):
    assert [game.partition("cannot")[0] for game in all_moves(text)] == games


@pytest.mark.parametrize("text", ["10 h8\n20 h8", "# 10x10\nh8\n# 20x20\nh8"])
def test_each_game_can_have_its_own_size(text):
    assert [record.game.size for record in read_games(text)] == [10, 20]


@pytest.mark.parametrize("seed", range(20))
def test_a_game_stays_one_however_its_lines_are_wrapped(seed):
    rng, game = Random(seed), Game.new()
    while not game.outcome:
        game = game.play(rng.choice(game.board.empty_points()))
    text = "".join(f"{point}{rng.choice(GAPS)}" for point in game.moves)
    assert only(text).game == game


@pytest.mark.parametrize(("last", "point"), [("H8", "h8"), ("z9", "z9"), ("a0", "a0")])
def test_an_illegal_last_move_is_left_out_with_a_note(last, point):
    record = only(f"h8 i9 {last} 0-1")
    assert record.game == Game.new(15, ["h8", "i9"])
    assert record.notes == (Note(Remark.ILLEGAL_LAST_MOVE, 3, point=point),)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("1. a1 a3 2. c1 c3 3. e1 e3 4. -- g3", 3),
        ("a1 a3 pass g3", 1),
        ("a1 -- a3 -- c1 -- c3 -- e1 -- e3 -- g1 -- g3", 4),
        ("1. a1 -- 2. a3 -- 3. c1 -- 4. c3 -- 5. e1 -- 6. e3 -- 7. g1 -- 8. g3", 4),
        ("1 a1 2 a3 3 c1 4 c3 5 e1 6 e3\n--\n7 g1 8 g3", 4),
    ],
)
def test_dashes_are_a_pass_only_where_they_take_a_turn(text, x):
    board = only(text).game.board
    assert ({point.row for point in board.x}, len(board.x)) == ({0}, x)
