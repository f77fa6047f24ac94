import pytest

from engine.files import Note, Problem, Remark, read_games
from engine.rules import Outcome, Side
from tests.diagrams import board
from tests.engine.files.reading import moves, only, refusal


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[4]SZ[15];B[aa];W[ih])",
        "(;GM[1]SZ[15:15];B[aa];W[ih];)",
        "(GM[5];B[aa];W[ih])",
        "(;B[aa];W[ih];B[];W[tt])",
        " ( ; SZ [15]\r\n; B [aa] ;W[i\nh] ) ",
        "(;SiZe[15];Black[AA];w[ih])",
        r"(;C[a \] and ;B[bb\] and (h8) \\];B[aa]C[Piskvorky 20x20];W[ih])",
        '(;C[[Black "first"\\]];B[aa];W[ih])',
        "(;B[aa](;W[ih](;C[end])(;B[cc]))(;W[jj];B[jj]))",
        "Subject: h8 (a game)\n\n(;B[aa];W[ih])\nThe end (really).",
    ],
)
def test_the_first_variation_is_the_game(text):
    assert moves(text) == "a15 i8"


@pytest.mark.parametrize(
    ("text", "given", "expected"),
    [
        ("(;SZ[10];B[aa])", 15, "a10"),
        ("(;B[aa])", 10, "a10"),
        ("(;B[aa];W[pa])", None, "a20 p20"),
        ("(;SZ[20];B[tt])", None, "t1"),
    ],
)
def test_the_size_is_stated_or_given_or_what_the_points_need(text, given, expected):
    assert moves(text, given) == expected


def test_stones_can_be_set_up_singly_and_in_rectangles():
    game = only("(;SZ[10]AB[ai:bj][dj]AW[cj]PL[B];AE[bi])").game
    assert game.start == board("X . . . \n X X O X", size=10)
    assert game.moves == ()


@pytest.mark.parametrize(
    ("text", "turn"),
    [
        ("(;AB[aa]AW[bb])", Side.X),
        ("(;AB[aa])", Side.O),
        ("(;AB[aa]AW[bb]PL[W])", Side.O),
        ("(;AB[aa]PL[W];B[cc])", Side.X),
        ("(;W[cc])", Side.O),
    ],
)
def test_the_first_move_or_pl_or_the_count_says_who_starts(text, turn):
    assert only(text).game.start.turn is turn


def test_a_five_that_is_set_up_dead_does_not_win():
    record = only("(;AB[bb:fb]AW[ab][gb];W[hh])")
    assert (record.game.outcome, len(record.game.moves), record.notes) == (None, 1, ())


def test_a_position_that_is_set_up_won_has_no_moves():
    record = only("(;AB[bb:fb]AW[ab];W[gb])")
    assert (record.game.outcome, record.game.moves) == (Outcome.X, ())
    assert "in the set-up position" in str(record.notes[0])


@pytest.mark.parametrize("interruption", [";W[]", ";AW[cc]"])
def test_the_game_starts_after_a_pass_or_added_stones(interruption):
    record = only(f"(;B[aa]{interruption};B[ba];W[ca])")
    assert [str(point) for point in (*record.game.start.x, *record.game.moves)] == [
        "a15",
        "b15",
        "c15",
    ]
    assert record.notes == (Note(Remark.STARTS_LATER, move=1),)


def test_two_passes_change_nothing():
    assert moves("(;B[aa];W[];B[];W[ba])") == "a15 b15"


@pytest.mark.parametrize(
    ("text", "claimed"),
    [("B+R", Outcome.X), ("W+", Outcome.O), ("0", Outcome.DRAW), ("Draw", Outcome.DRAW)],
)
def test_a_result_that_differs_is_noted(text, claimed):
    assert only(f"(;RE[{text}];B[aa])").notes == (Note(Remark.RESULT_DIFFERS, claimed=claimed),)


@pytest.mark.parametrize("text", ["", "?", "Void"])
def test_an_unknown_result_is_not_noted(text):
    assert only(f"(;RE[{text}];B[aa])").notes == ()


def test_a_file_can_hold_several_games():
    games = read_games("(;SZ[10]PB[first];B[aa])\n(;SZ[20]PW[sec\\]ond])")
    assert [(r.game.size, r.x_name, r.o_name) for r in games] == [
        (10, "first", None),
        (20, None, "sec]ond"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;\nSZ[19];B[aa])", "line 2: the board is 19x19"),
        ("(;SZ[15:20])", "line 1: the board is 15x20"),
        ("(;SZ[big])", "line 1: cannot make sense of 'SZ[big]'"),
        ("(;B[aa]\n;W[aa];B[bb])", "line 2, move 2: a15 is already taken"),
        ("(;AB[aa]AW[aa])", "line 1: a15 is already taken"),
        ("(;AB[aa];W[aa];B[bb])", "line 1, move 1: a15 is already taken"),
        ("(;SZ[10];B[ka])", "line 1, move 1: ka is off the 10x10 board"),
        ("(;B[h8])", "line 1, move 1: cannot make sense of '[h8]'"),
        ("(;B[aa];B[ba])", "line 1, move 2: b15 is a second move in a row"),
        ("(;B[aa];AE[aa])", "line 1, move 2: a15 is cleared during play"),
        ("(;B[aa]\nWbb;B[cc])", "line 2: cannot make sense of 'Wbb;B[cc])'"),
        ("(;B[aa])\n;W[bb])", "line 2: cannot make sense of ';W[bb])'"),
        ("\n(;B[aa]\n;W[b", "line 3: the game is cut off"),
    ],
)
def test_an_error_names_the_place(text, message):
    assert str(refusal(text)).startswith(message)


def test_a_game_cut_anywhere_is_refused():
    text = "(;SZ[15]C[a \\] b]\n;B[aa](;W[bb])(;W[cc]))"
    assert {refusal(text[:cut]).problem for cut in range(2, len(text))} == {Problem.CUT_OFF}


def test_a_charset_name_with_a_nul_is_refused_like_any_binary_file():
    assert refusal(b"(;CA[euc\0kr]PB[\xe9];B[aa])").problem is Problem.NO_GAME
