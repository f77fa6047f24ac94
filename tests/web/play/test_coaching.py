import pytest

from engine.coach import advise
from engine.rules import Game, Point
from tests.web.play.games import saved_game, stored
from web.py.browser.interface import StorageChange
from web.py.play.coaching import held_move

O_HAS_A_FOUR = "g8 h8 a1 i8 a3 j8 a15 k8"


def write_from_another_tab(tab, values):
    for key, text in values.items():
        change = StorageChange(key, tab.browser.storage.get(key), text)
        tab.browser.storage[key] = text
        tab.do(lambda change=change: tab.browser.fire("storage", change))


def test_a_losing_move_is_held_until_the_player_thinks_again_or_insists(open_tab):
    tab = open_tab(storage=stored(O_HAS_A_FOUR, level=4)).press("coach")
    assert not saved_game(tab)["helped"]
    tab.play("o1 o1").sees("O has a four", "status")
    assert (len(tab.stones), saved_game(tab)["helped"], tab.markup("today")) == (8, True, "")
    for way_out in ("think-again", "undo"):
        tab.press(way_out).sees("Your move", "status").sees_stones(8).play("o1")
    tab.press("play-anyway").sees("You did not block a four.", "status")
    assert tab.stones["o1"] == "x"


def test_a_safe_move_is_played_and_the_coach_is_remembered_but_not_a_held_move(open_tab):
    tab = open_tab(storage=stored(O_HAS_A_FOUR)).press("coach").play("o1").sees("Wait!")
    again = open_tab(storage=tab.browser.storage).sees("X to move").sees_stones(8)
    again.play("o2").sees("Wait!").play("m8").sees_stones(9).sees("O to move")


def test_a_missed_win_is_held_and_turning_the_coach_off_lets_go(open_tab):
    tab = open_tab(storage=stored("h8 a1 i8 a3 j8 a15", coach=True))
    tab.play("o1").sees("You can make an open four").press("coach").sees("X to move")
    tab.play("o1").sees_stones(7)


def test_a_held_move_is_dropped_when_another_tab_plays_or_dismisses_the_coach(open_tab):
    tab = open_tab(storage=stored(O_HAS_A_FOUR, coach=True)).play("o1").sees("Wait!")
    write_from_another_tab(tab, {"caro.learner": stored("")["caro.learner"]})
    tab.sees("X to move").press("coach").play("o1").sees("Wait!")
    # This write is not heard of.
    tab.browser.storage["caro.game"] = stored(f"{O_HAS_A_FOUR} l8")["caro.game"]
    tab.press("play-anyway").sees_stones(9).sees("O to move")
    assert "o1" not in tab.stones


def test_the_coach_is_offered_after_a_loss(open_tab):
    tab = open_tab(storage=stored("h8 i9", level=2)).press("resign").press("give-up")
    tab.sees("You resigned.").press("coached-game").sees_stones(0).play("h8").sees_stones(2)
    assert saved_game(tab)["helped"]


LOST_IN_THE_LONG_RUN = "m5 k5 l5 b2 n14 a1 k7 o1 j6 a15 l6"


def test_an_open_three_must_be_blocked_even_if_a_longer_attack_wins(open_tab):
    assert advise(Game.new(15, LOST_IN_THE_LONG_RUN.split()).board, Point.parse("o15")) is None
    tab = open_tab(storage=stored(LOST_IN_THE_LONG_RUN, coach=True))
    tab.play("o15").sees("X has an open three", "status").play("j8").sees_stones(12)


@pytest.mark.parametrize(
    ("moves", "point"),
    [
        ("h8 a1 i8 a3 j8 a15 k8", "o1"),
        ("h8 a1 i8 a3 j8 a15 h3 o15 i3 o13 j3", "o1"),
        ("g8 h8 c3 i8 c4 j8 c5 a15 c6 k8", "c7"),
    ],
    ids=["an open four", "two open threes", "a win"],
)
def test_the_coach_asks_for_no_block_that_is_impossible_or_needless(moves, point):
    assert held_move(Game.new(15, moves.split()).board, Point.parse(point)) is None
