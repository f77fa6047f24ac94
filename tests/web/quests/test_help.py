"""What makes a game against the computer one that was not won alone."""

from engine.rules import Game, Point
from web.py.play.local_game import LocalGame
from web.py.play.records import LocalGameRecord

OPENING = ["h8", "i9", "h9", "i8", "g7", "j7"]


def after(plies):
    return LocalGame(Game.new(15, OPENING[:plies]))


def test_an_undo_is_help_for_the_rest_of_the_game_and_after_a_reload():
    undone = after(2).undo().play(Point.parse("a1"))
    assert LocalGameRecord.of(undone).local_game().helped


def test_a_swap_is_help_once_there_is_a_stone():
    assert not after(0).swap().helped
    assert after(1).swap().helped
    assert after(4).swap().swap().helped


def test_the_engine_helps_when_it_is_asked_about_this_game():
    def is_helped(plies, moves):
        return after(plies).advised_on(Game.new(15, moves).board).helped

    assert is_helped(2, OPENING[:2])
    assert is_helped(6, [*OPENING, "a1"])
    assert not is_helped(0, [])
    assert not is_helped(1, OPENING)
    assert not is_helped(6, OPENING[::-1])
