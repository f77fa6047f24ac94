import pytest

from tests.engine.files.reading import moves, only, refusal


@pytest.mark.parametrize(
    "text",
    [
        "20\n20\n2\n0 1\n19 3\n",
        "20\r\n20\r\n2\r\n0 1\r\n19 3",
        # Older versions have the rule second.
        "20\n2\n2\n0 1\n19 3\n",
        '"20",\n20,\n\n2,\n0,1\n19\t3\n',
    ],
)
def test_a_move_is_a_row_from_the_top_and_a_column(text):
    assert moves(text, 15) == "b20 d1"


def test_an_empty_board_opens():
    game = only("10\n10\n0\n").game
    assert (game.size, game.moves) == (10, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("15\n20\n1\n0 0\n", "line 1: the board is 20x15"),
        ("15\n15\n3\n0 0\n1 1\n", "line 5, move 3: the game is cut off"),
        ("15\n15\n2\n0 0\n1", "line 5, move 2: the game is cut off"),
        ("15\n15\n1\n0 0\n1 1\n", "line 5, move 2: cannot make sense of '1 1'"),
        ("15\n15\n3\n0 0\n1 x\n2 2\n", "line 5, move 2: cannot make sense of '1 x'"),
        ("15\n15\n2\n15 0\n1 1\n", "line 4, move 1: 15 0 is off the 15x15 board"),
    ],
)
def test_an_error_names_the_place(text, message):
    assert str(refusal(text)).startswith(message)
