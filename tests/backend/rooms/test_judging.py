import random

import pytest

from backend.errors import RefusedError
from backend.rooms.judging import judge
from backend.wire.rooms import Room, Settings
from engine.rules import SIZES, Game


def room_with(size, moves):
    return Room(id="room", size=size, settings=Settings(size=size), seats=(), moves=tuple(moves))


@pytest.mark.parametrize("seed", range(30))
def test_every_move_of_a_random_game_is_judged_as_the_engine_does(seed):
    draw = random.Random(seed)
    size = draw.choice(SIZES)
    game, names = Game.new(size), []
    points = list(game.board.empty_points())
    draw.shuffle(points)
    while not game.outcome:
        name = str(points.pop())
        game = game.play(name)
        assert judge(room_with(size, names), name) == (name, game.outcome)
        names.append(name)


def test_a_name_is_stored_in_small_letters():
    assert judge(room_with(15, []), "H8") == ("h8", None)


@pytest.mark.parametrize(
    ("name", "code"), [("h8", "point_taken"), ("k1", "off_board"), ("h08", "bad_point")]
)
def test_a_point_that_cannot_be_played_is_refused(name, code):
    with pytest.raises(RefusedError) as refusal:
        judge(room_with(10, ["h8"]), name)
    assert refusal.value.code.value == code
