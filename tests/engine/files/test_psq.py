import pytest

from engine.files import Note, Remark, read_games
from engine.rules import Outcome
from tests.engine.files.reading import all_moves, moves, only, refusal

HEADER = "Piskvorky 20x20, 11:11, 0\r\n"
MOVES = "1,1,0\r\n11,10,532\r\n20,20,47\r\n"


@pytest.mark.parametrize(
    "trailer",
    [
        "",
        "-1",
        "0\r\n",
        "15\r\n",
        "first.zip\r\n5row.zip\r\n-1\r\n",
        "a\r\nb\r\n-1\r\n2,Caro\r\n",
    ],
)
def test_moves_count_from_one_at_the_top_left_and_the_trailer_holds_none(trailer):
    assert moves(HEADER + MOVES + trailer) == "a20 k11 t1"


@pytest.mark.parametrize(
    "text", ["1,1\n2,1", "1,1,0\n2,1\n", " 1, 1, 0 \n\n2;1;5\n", '"1","1","0",\n,,\n2,1,0.5,,\n']
)
def test_times_may_be_missing_and_spacing_loose(text):
    assert moves("Piskvorky 15x15, 11:11, 0\n" + text) == "a15 b15"


def test_the_size_in_the_header_is_used_whatever_is_given():
    assert only(HEADER + MOVES, 15).game.size == 20


def timed(points, opening):
    return "".join(f"{point},{40 * (ply >= opening)}\n" for ply, point in enumerate(points.split()))


@pytest.mark.parametrize(
    ("opening", "code", "result"),
    [
        (0, 1, Outcome.X),
        (2, 1, Outcome.X),
        (2, 2, Outcome.O),
        (1, 0, Outcome.DRAW),
        (1, 1, Outcome.O),
        (3, 2, Outcome.X),
    ],
)
def test_the_trailer_has_the_names_and_a_result_that_an_odd_opening_reverses(opening, code, result):
    played = timed("1,1 2,2 3,3 4,4", opening)
    record = only(f"{HEADER}{played}first\r\nsecond\r\n-1\r\n{code},Freestyle\r\n")
    assert (record.x_name, record.o_name) == ("first", "second")
    assert record.notes == (Note(Remark.RESULT_DIFFERS, claimed=result),)


def test_the_header_can_say_that_the_second_player_began():
    record = only(f"Piskvorky 20x20, 11:11, 1\r\n{MOVES}first\r\nsecond\r\n0\r\n")
    assert (record.x_name, record.o_name) == ("second", "first")


def test_files_joined_together_are_several_games():
    games = read_games(f"{HEADER}{MOVES}-1\r\n{HEADER}5,5,0\r\n")
    assert [len(record.game.moves) for record in games] == [3, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Piskvorky 19x19, 11:11, 0\n", "line 1: the board is 19x19"),
        ("Piskvorky 20x15, 11:11, 0\n", "line 1: the board is 20x15"),
        ("Piskvorky 20\n1,1,0\n", "line 1: cannot make sense"),
        ("Piskvorky 20x20, 11:11, 0 5,5,0 6,6,0", "line 1: cannot make sense"),
        (HEADER + "a\r\nb\r\n-1\r\n2,Caro\r\nmore", "line 6: cannot make sense of 'more'"),
        ("Piskvorky 20x2", "line 1: the game is cut off"),
        (HEADER + MOVES + "11,10,5\r\n2,2,5\r\n", "line 5, move 4: k11 is already taken"),
        (HEADER + "0,5,0\r\n", "line 2, move 1: 0,5 is off the 20x20 board"),
        (HEADER + "5,21,0\r\n", "line 2, move 1: 5,21 is off"),
        (HEADER + "5,5,0\r\noops\r\n6,6,0\r\n", "line 3, move 2: cannot make sense of 'oops'"),
        (HEADER + "5,5,0\r\n6,x,0\r\n", "line 3, move 2: cannot make sense of '6,x,0'"),
        (HEADER + MOVES + "12", "line 5, move 4: the game is cut off"),
        (HEADER + MOVES + "12,\r\n", "line 5, move 4: the game is cut off"),
        (HEADER + MOVES + "12,1", "line 5, move 4: the game is cut off"),
    ],
)
def test_an_error_names_the_place(text, message):
    assert str(refusal(text)).startswith(message)


@pytest.mark.parametrize("opening", range(10))
@pytest.mark.parametrize("code", [1, 2])
def test_no_note_contradicts_a_five_on_the_board(opening, code):
    played = timed("3,3 9,9 4,3 9,11 5,3 9,13 6,3 9,15 7,3", opening)
    record = only(f"{HEADER}{played}a\nb\n-1\n{code},Caro\n")
    assert (record.game.outcome, record.notes) == (Outcome.X, ())


def test_a_five_that_is_dead_only_here_is_noted():
    played = timed("1,3 6,3 2,3 9,11 3,3 9,13 4,3 9,15 5,3", opening=3)
    notes = only(f"{HEADER}{played}a\nb\n-1\n2,Caro\n").notes
    assert notes == (Note(Remark.RESULT_DIFFERS, claimed=Outcome.X),)


def test_without_times_no_winner_is_claimed():
    assert only(f"{HEADER}1,1,0\n2,2,0\na\nb\n-1\n1,Caro\n").notes == ()


@pytest.mark.parametrize(("last", "point"), [("11,10", "k11"), ("-1,-1", "-1,-1")])
def test_an_illegal_last_move_is_left_out_with_a_note(last, point):
    record = only(f"{HEADER}{MOVES}{last},9\r\na\r\nb\r\n-1\r\n2,Caro\r\n")
    assert len(record.game.moves) == 3
    assert record.notes == (Note(Remark.ILLEGAL_LAST_MOVE, 4, point=point),)


def test_a_bad_game_does_not_refuse_the_others():
    text = f"Piskvorky 19x19, 11:11, 0\n1,1,0\n{HEADER}{MOVES}"
    error, game = all_moves(text)
    assert (error[:34], game) == ("game 1, line 1: the board is 19x19", "a20 k11 t1")
    assert read_games(text)[0].notes == (Note(Remark.GAMES_SKIPPED, dropped=1),)


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ("1,2,30\n11,10,45\n", "a19 k11"),
        ("1,2\n20,10\n0\n", "a19 t11"),
        # As Piskvork writes it.
        ("1,2,30\r\n11,10,45\r\n0\r\n", "b18 l10"),
        ("0,0,30\n11,10,45\n", "a20 l10"),
    ],
)
def test_a_rec_has_the_names_first_and_a_board_of_twenty(played, expected):
    text = f"first.exe\n5row\n{played}"
    record = only(text, 15)
    assert (record.x_name, record.o_name, record.game.size) == ("first.exe", "5row", 20)
    assert moves(text) == expected


def test_a_broken_line_in_a_rec_is_named():
    error = refusal("first\nsecond\n1,1,5\n2,x,5\n3,3,5\n")
    assert str(error) == "line 4, move 2: cannot make sense of '2,x,5'"
