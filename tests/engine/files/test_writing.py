from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.files import GameFileError, Problem, Record, write_move_list, write_psq, write_sgf
from engine.files.records import tidy_name
from engine.rules import SIZES, Board, Game, Side
from tests.diagrams import board
from tests.engine.files.reading import only

names = st.none() | st.text() | st.sampled_from(["a]b\\", "7,7", "-1", "(;B[aa])", "Piskvorky 1"])


@st.composite
def games(draw, set_up=False):
    size = draw(st.sampled_from(SIZES))
    points = Board(size).empty_points()
    Random(draw(st.integers())).shuffle(points)
    x, o = ([points.pop() for _ in range(draw(st.integers(0, 40 * set_up)))] for _ in Side)
    turn = draw(st.sampled_from(Side)) if set_up else Side.X
    game = Game.from_board(Board.set_up(size, x, o, turn))
    for point in points[: draw(st.integers(0 if set_up else 1, size**2))]:
        game = game if game.outcome else game.play(point)
    return game


@given(games())
def test_a_move_list_reads_back(game):
    assert only(write_move_list(game)) == Record(game)
    assert only(write_move_list(game, always_sized=True), 10) == Record(game)


def test_a_move_list_states_a_size_that_a_reader_would_not_assume():
    lists = [write_move_list(Game.new(size, ["h8", "i9"])) for size in SIZES]
    assert lists == ["# 10x10\nh8 i9", "h8 i9", "# 20x20\nh8 i9"]


@given(games(), names, names)
def test_a_psq_reads_back_whatever_the_names(game, x_name, o_name):
    record = only(write_psq(game, x_name, o_name).encode())
    assert (record.game, record.notes) == (game, ())


@given(games(set_up=True), names, names)
def test_an_sgf_reads_back(game, x_name, o_name):
    data = write_sgf(game, x_name, o_name).encode()
    assert only(data) == Record(game, tidy_name(x_name), tidy_name(o_name))


def test_a_psq_is_written_as_piskvork_writes_it():
    game = Game.new(20, ["a20", "k11"])
    text = write_psq(game, None, "second")
    assert text == "Piskvorky 20x20, 0:0, 0\r\n1,1,0\r\n11,10,0\r\n?\r\nsecond\r\n-1\r\n"
    assert only(text) == Record(game, None, "second")


def test_an_sgf_holds_the_set_up_and_the_result():
    game = Game.from_board(board("X X X X \n O . . .", size=10), ["e2"])
    assert write_sgf(game, "first").splitlines() == [
        "(;FF[4]GM[4]CA[UTF-8]SZ[10]RU[Caro]PB[first]RE[B+]",
        "AB[ai][bi][ci][di]",
        "AW[aj]",
        "PL[B]",
        ";B[ei])",
    ]


@pytest.mark.parametrize("write", [write_move_list, write_psq])
@pytest.mark.parametrize("start", [board("X O"), Board(turn=Side.O)])
def test_only_sgf_holds_a_set_up_position(write, start):
    with pytest.raises(GameFileError, match="only SGF") as caught:
        write(Game.from_board(start, ["h8"]))
    assert caught.value.problem is Problem.NEEDS_SGF
