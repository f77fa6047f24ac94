import pytest

from engine.rules import Game, Outcome, Point, Side
from web.py.play.records import Score, Tally
from web.py.play.sitting import Sitting


def sitting(moves, **rest):
    return Sitting(Game.new(15, moves.split()), **rest)


@pytest.mark.parametrize(
    ("moves", "level", "side", "left"),
    [
        ("h8 i9 h9 i8", 3, Side.X, 2),
        ("h8 i9 h9", 3, Side.X, 2),
        ("h8 i9 h9", 3, Side.O, 1),
        ("h8 i9 h9", None, Side.X, 2),
        ("h8 i9 h9 i8", None, Side.X, 3),
    ],
)
def test_undo_goes_back_to_the_persons_own_turn(moves, level, side, left):
    undone = sitting(moves, level=level, side=side).undo()
    assert len(undone.game.moves) == left
    assert undone.person_to_move


def test_the_computers_opening_stone_cannot_be_undone():
    opened = sitting("h8", side=Side.O)
    assert not opened.can_undo
    assert opened.undo() == opened


def test_after_a_swap_on_an_empty_board_the_computer_is_to_open():
    swapped = sitting("").swap()
    assert (swapped.side, swapped.person_to_move) == (Side.O, False)


def test_the_person_resigns_even_on_the_computers_turn_and_can_take_it_back():
    playing = sitting("h8")
    assert playing.resign().outcome is Outcome.O
    assert playing.resign().undo() == playing


def test_of_two_people_the_one_to_move_resigns():
    assert sitting("h8", level=None).resign().outcome is Outcome.X


def test_a_finished_game_keeps_its_result():
    won = sitting("h8 a1 i8 a2 j8 a3 k8 b1").play(Point.parse("l8"))
    assert won.resign() == won.agree_draw() == won.swap() == won


def test_the_tally_is_kept_by_level_and_from_the_persons_side():
    tally = Tally().add(3, Side.O, Outcome.O).add(3, Side.X, Outcome.O).add(4, Side.X, Outcome.DRAW)
    assert (tally.score(3), tally.score(4), tally.score(5)) == (
        Score(1, 0, 1),
        Score(0, 1),
        Score(),
    )


def test_three_wins_outgrow_any_level_but_the_last():
    tally = Tally({1: Score(wins=2), 2: Score(wins=3), 12: Score(wins=9)})
    assert [level for level in (1, 2, 12) if tally.has_outgrown(level)] == [2]
