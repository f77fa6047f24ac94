import pytest

from engine.rules import Game, Outcome, Point, Side
from web.py.play.local_game import LocalGame
from web.py.play.records import LocalGameRecord, Score, Tally, results_of


def local_game(moves, **rest):
    return LocalGame(Game.new(15, moves.split()), **rest)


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
    undone = local_game(moves, level=level, side=side).undo()
    assert len(undone.game.moves) == left
    assert undone.person_to_move


def test_the_computers_opening_stone_cannot_be_undone():
    opened = local_game("h8", side=Side.O)
    assert not opened.can_undo
    assert opened.undo() == opened


def test_after_a_swap_on_an_empty_board_the_computer_is_to_open():
    swapped = local_game("").swap()
    assert (swapped.side, swapped.person_to_move) == (Side.O, False)


def test_the_person_resigns_even_on_the_computers_turn_and_can_take_it_back():
    playing = local_game("h8")
    assert playing.resign().outcome is Outcome.O
    assert playing.resign().undo() == playing


def test_of_two_people_the_one_to_move_resigns():
    assert local_game("h8", level=None).resign().outcome is Outcome.X


def test_a_finished_game_keeps_its_result():
    won = local_game("h8 a1 i8 a2 j8 a3 k8 b1").play(Point.parse("l8"))
    assert won.resign() == won.agree_draw() == won.swap() == won


def test_the_tally_is_kept_by_level_and_from_the_persons_side():
    won = "h8 a1 i8 a2 j8 a3 k8 b1 l8"
    assert results_of(local_game(won, level=3)) == {3: (1, 0, 0)}
    assert results_of(local_game(won, level=3, side=Side.O)) == {3: (0, 0, 1)}
    assert results_of(local_game("h8", level=4).agree_draw()) == {4: (0, 1, 0)}
    assert results_of(local_game(won, level=None)) == {}


def test_a_swap_in_mid_game_keeps_the_result_out_of_the_tally_even_after_a_reload():
    swapped = local_game("h8 a1 i8 a2 j8 a3 k8 b1", level=12, side=Side.O).swap()
    won = LocalGameRecord.of(swapped).local_game().play(Point.parse("l8"))
    assert (won.outcome.winner, won.helped, results_of(won)) == (won.side, True, {})
    assert results_of(local_game("", level=12).swap().play(Point.parse("h8")).resign()) == {
        12: (0, 0, 1)
    }


def test_three_wins_outgrow_any_level_but_the_last():
    tally = Tally({1: Score(wins=2), 2: Score(wins=3), 12: Score(wins=9)})
    assert [level for level in (1, 2, 12) if tally.has_outgrown(level)] == [2]
