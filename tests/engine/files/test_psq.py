import pytest

from engine.files import Note, Remark, read_games
from engine.rules import Outcome
from tests.engine.files.reading import moves, only, refusal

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


@pytest.mark.parametrize(("code", "result"), [(0, Outcome.DRAW), (1, Outcome.X), (2, Outcome.O)])
def test_the_trailer_has_the_names_and_the_result(code, result):
    record = only(f"{HEADER}{MOVES}first\r\nsecond\r\n-1\r\n{code},Freestyle\r\n")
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
        (HEADER + MOVES + "11,10,5\r\n", "line 5, move 4: k11 is already taken"),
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
