from math import inf
from random import Random

from engine.deep.ambition import Ambitious
from engine.deep.network import deep_network
from engine.position import Position
from engine.rules import Game
from engine.slices import finish
from engine.thinking import Effort, Memory, analyse, think

MOVES = ["e5", "f6", "f5", "g5", "e7", "e6", "d6", "f4"]
CRAMPED = Game.new(10, MOVES).board
EFFORT = Effort(60, 20, deep=True)


def test_a_small_board_is_known_for_a_likely_draw_and_a_large_one_is_not():
    roomy = Game.new(20, ["k11", "l12", "l10"]).board
    assert deep_network().judge(Position(CRAMPED))[2] > 0.7
    assert deep_network().judge(Position(roomy))[2] < 0.3


def test_a_likely_draw_counts_against_the_ambitious_side_whoever_is_to_move():
    position = Position(CRAMPED)
    own, other = (Ambitious(deep_network(), colour)(position).value for colour in (0, 1))
    assert own + 0.1 < deep_network()(position).value < other - 0.1


def test_play_keeps_its_tree_and_analysis_takes_none_of_its_ambition():
    memory = Memory()
    finish(think(CRAMPED, EFFORT, inf, Random(0), memory))
    root = memory.search.root
    finish(think(CRAMPED, EFFORT, inf, Random(0), memory))
    assert memory.search.root is root
    fresh = finish(analyse(CRAMPED, EFFORT, inf))
    assert finish(analyse(CRAMPED, EFFORT, inf, memory=memory)) == fresh
    assert root.value < fresh.value - 0.1
