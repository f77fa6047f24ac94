import pytest

from engine.files import Note, Problem, Remark
from engine.rules import Outcome
from tests.engine.files.reading import all_moves, moves, only, refusal

GAME = (
    '<game id="1" black="7" white="8" bresult="{}">\n<move>h8 i9\nj10</move><info>a1</info></game>'
)


def database(*games):
    return (
        '<?xml version="1.0"?>\n<database><players><player id="8" name="Hòa" surname="Lê"/>'
        "<player id='7' name='A &amp; B' surname='' /><player id='9' name='&' /></players>\n"
        "<games>{}</games></database>"
    ).format("\n".join(games))


@pytest.mark.parametrize(
    ("code", "result"), [("1", Outcome.X), ("0", Outcome.O), ("0.5", Outcome.DRAW)]
)
def test_a_game_has_names_from_the_list_of_players_and_a_result(code, result):
    record = only(database(GAME.format(code)).encode(), 10)
    assert (record.x_name, record.o_name, record.game.size) == ("A & B", "Hòa Lê", 15)
    assert record.notes == (Note(Remark.RESULT_DIFFERS, claimed=result),)


def test_a_game_may_be_pasted_alone():
    assert moves(GAME.format(1)) == "h8 i9 j10"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("<game>\n<move>h8 h8 a1</move></game>", "line 4, move 2: h8 is already taken"),
        ("<game>\n<move>h8 & a1</move></game>", "line 4: cannot make sense of '<move>h8 &"),
        ("<game>\n<move>h8", "line 4: the game is cut off"),
    ],
)
def test_a_bad_game_does_not_refuse_the_others(bad, message):
    error, *games = all_moves(database(bad, GAME.format(1), "<game id='3'/>"))
    assert error.startswith(f"game 1, {message}")
    assert games == ["h8 i9 j10", ""]


def test_a_database_without_games_holds_none():
    assert refusal(database()).problem is Problem.NO_GAME


def test_an_entity_that_the_file_declares_is_not_expanded():
    text = '<!DOCTYPE d [<!ENTITY e "h8">]><games><game><move>&e;</move></game></games>'
    assert refusal(text).problem is Problem.UNREADABLE
