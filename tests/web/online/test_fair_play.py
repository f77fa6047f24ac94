from backend.wire.lobby import Card
from backend.wire.rooms import Settings, Status
from engine.openings.rule import Opening
from engine.rules import Game
from web.py.online.fair_play import is_in_play

THREE = ("h8", "h9", "k11")


def is_refused(moves, opening):
    card = Card("room", Settings(opening=opening), Status.PLAYING, (), None, 3, 0, THREE)
    return is_in_play(Game.new(15, moves).board, [card])


def test_the_engine_does_not_choose_a_side_in_a_game_of_swap2():
    assert is_refused(THREE, Opening.SWAP2)
    assert not is_refused(THREE, Opening.FREE)
    assert not is_refused((*THREE, "a1"), Opening.SWAP2)
