import re
from random import Random

import pytest

from engine.gomocup.brain import Brain
from engine.gomocup.coordinates import read_point
from engine.rules import SIZES, Game
from tests.engine.gomocup.test_brain import MOVE, run, talk

# One side's stones are in the corners.
X_LEADS = {3: ["7,7", "0,0", "8,7"], 5: ["7,7", "0,0", "8,7", "14,0", "8,8"]}
O_LEADS = {3: ["0,0", "7,7", "14,0"], 5: ["0,0", "7,7", "14,0", "8,7", "0,14"]}


def swap2board(*stones):
    return "SWAP2BOARD", *stones, "DONE"


@pytest.mark.parametrize("size", SIZES)
def test_with_no_stones_it_places_three(size):
    done = run(f"START {size}\r\nswap2board\r\ndone\r\n".encode(), "--level", "9")
    ok, three = done.stdout.decode().splitlines()
    assert re.fullmatch(f"OK {MOVE} {MOVE} {MOVE}", f"{ok} {three}")
    assert len(Game.new(size, [read_point(point, size) for point in three.split()]).moves) == 3


@pytest.mark.parametrize("stones", [3, 5])
def test_it_swaps_to_take_x_and_moves_to_take_o(stones):
    assert talk("START 15", *swap2board(*X_LEADS[stones]), level=10) == ["OK", "SWAP"]
    assert re.fullmatch(MOVE, talk("START 15", *swap2board(*O_LEADS[stones]), level=10)[1])


def test_it_adds_two_stones_only_to_three():
    # On 10x10, stones far apart leave the game level.
    three = ["1,1", "4,1", "8,8"]
    assert re.fullmatch(f"{MOVE} {MOVE}", talk("START 10", *swap2board(*three), level=10)[1])
    answer = talk("START 10", *swap2board(*three, "1,8", "8,1"), level=10)[1]
    assert re.fullmatch(f"SWAP|{MOVE}", answer)


@pytest.mark.parametrize(
    ("size", "stones"),
    [(15, []), (10, ["1,1", "4,1", "8,8"])]
    + [(15, stones) for stones in (*X_LEADS.values(), *O_LEADS.values())],
)
def test_a_turn_goes_on_from_the_opening_with_each_stone_its_owners(size, stones):
    lines = ["START " + str(size), *swap2board(*stones), "TURN 9,0"]
    brain = Brain(10, Random(1), iter(lines))
    _, answer, reply = brain.answers()
    moves = [*stones, *re.findall(MOVE, answer), "9,0", reply]
    game = Game.new(size, [read_point(move, size) for move in moves])
    own = game.turn.other
    assert (brain._board.x, brain._board.o) == (
        game.board.stones(own),
        game.board.stones(own.other),
    )


def test_a_board_goes_on_from_the_opening():
    four = [f"{x},0,1" for x in range(4)]
    assert talk("START 15", *swap2board(), "BOARD", *four, "DONE")[2] == "4,0"


@pytest.mark.parametrize(
    ("stones", "error"),
    [
        (["7,7"], "SWAP2BOARD needs 0, 3 or 5 stones"),
        (["7,7", "8,8", "9,9", "1,1"], "SWAP2BOARD needs 0, 3 or 5 stones"),
        (["7,7"] * 1000, "SWAP2BOARD needs 0, 3 or 5 stones"),
        (["7,7", "8,8", "7,7"], "7,7 is taken"),
        (["7,7", "8,8", "15,0"], "15,0 is off the 15x15 board"),
        (["7,7,1", "8,8,2", "9,9,1"], "'7,7,1' is not a point such as 7,7"),
    ],
)
def test_bad_stones_get_one_error_and_change_nothing(stones, error):
    answers = talk("START 15", *swap2board(*stones), "BEGIN")
    assert answers[1] == f"ERROR {error}"
    assert re.fullmatch(MOVE, answers[2])


def test_it_needs_a_start_and_an_end():
    assert talk(*swap2board(*X_LEADS[3])) == ["ERROR START must come first"]
    assert talk("START 15", "SWAP2BOARD", "7,7") == ["OK"]


@pytest.mark.parametrize("stones", [[], X_LEADS[3], O_LEADS[3], O_LEADS[5]])
def test_it_answers_with_no_time_to_think(stones):
    answer = talk("START 15", "INFO timeout_turn 0", *swap2board(*stones), level=12)[1]
    assert re.fullmatch(f"SWAP|{MOVE}( {MOVE})*", answer)
