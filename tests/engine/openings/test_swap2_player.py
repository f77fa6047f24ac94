from math import inf
from random import Random

import pytest

from engine.levels import LEVELS
from engine.openings.balanced import shipped, symmetries
from engine.openings.swap2 import Choice, Step, Swap2
from engine.openings.swap2_player import next_act
from engine.rules import SIZES, Game, RuleError
from engine.slices import finish
from engine.thinking import Effort, analyse

ADDING = Swap2((Choice.PLACE_TWO,))


def act(size, names, swap2=Swap2(), level=10, seed=0):  # noqa: B008
    moves = Game.new(size, names.split()).moves
    return finish(next_act(size, moves, swap2, level, Random(seed), inf))


def negotiate(size, level, seed):
    game, swap2, rng = Game.new(size), Swap2(), Random(seed)
    while swap2.step(ply := len(game.moves)) is not Step.PLAY:
        done = finish(next_act(size, game.moves, swap2, level, rng, inf))
        if isinstance(done, Choice):
            swap2 = swap2.after(done, ply)
        else:
            game = Game.new(size, game.moves + done)
            assert len(game.moves) == swap2.stones
    return game, swap2


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_through_swap2_and_the_same_way_each_time(level):
    size = SIZES[level % 3]
    assert negotiate(size, level, seed=level) == negotiate(size, level, seed=level)


@pytest.mark.parametrize("size", SIZES)
def test_it_proposes_balanced_openings_and_varies_them(size):
    proposals = {act(size, "", seed=seed) for seed in range(20)}
    assert len(proposals) > 10
    assert all(set(symmetries(size, moves)) & set(shipped(size)) for moves in proposals)


@pytest.mark.parametrize("level", [6, 8, 9, 12])
def test_it_takes_the_side_that_leads(level):
    assert act(15, "h8 a1 h9", level=level) is Choice.TAKE_X
    assert act(20, "a1 k10 t1", level=level) is Choice.TAKE_O
    assert act(10, "e5 a1 e6 j1 f5", ADDING, level) is Choice.TAKE_X
    assert act(15, "a1 h8 o1 h9 a15", ADDING, level) is Choice.TAKE_O


def test_the_first_level_sometimes_takes_the_worse_side():
    def choices(level):
        return [act(15, "h8 h9 i9", level=level, seed=seed) for seed in range(60)]

    assert set(choices(8)) == {Choice.TAKE_X}
    assert 30 < choices(1).count(Choice.TAKE_X) < 60


@pytest.mark.parametrize("seed", range(3))
def test_the_two_stones_that_it_adds_level_a_game_that_x_led(seed):
    def lead(game):
        return abs(finish(analyse(game.board, Effort(300, 50), inf)).value)

    start = Game.new(15, ["h8", "h9", "i9"])
    added = act(15, "h8 h9 i9", ADDING, level=11, seed=seed)
    assert lead(Game.from_board(start.board, added)) < 0.15 < lead(start)


@pytest.mark.parametrize(
    ("names", "swap2", "needed"),
    [("a1", Swap2(), 2), ("a1 a2", Swap2(), 1), ("a1 a2 b1 b2", ADDING, 1)],
)
def test_it_finishes_a_step_that_was_begun(names, swap2, needed):
    assert (
        len(Game.new(10, [*names.split(), *act(10, names, swap2)]).moves[len(names.split()) :])
        == needed
    )


def test_there_is_nothing_to_do_once_the_sides_are_taken():
    with pytest.raises(RuleError, match="sides have been taken"):
        act(15, "h8 h9 i9", Swap2((Choice.TAKE_O,)))
