import json
import re
from random import Random

import pytest

from engine.openings.rule import Opening
from engine.openings.swap2 import Choice
from engine.rules import Game, Outcome, Point, Side
from tests.web.play.games import saved_game
from tests.web.quests.devices import Storage
from web.py.play import computer_turn
from web.py.play.local_game import LocalGame
from web.py.play.records import LocalGameRecord, results_of
from web.py.play.store import GameStore
from web.py.shell.events import GamePlayed

DEALT = tuple(map(Point.parse, ["h8", "h9", "b2", "c2"]))


def begin(tab, opening, opponent="computer"):
    tab.press("setup").press("next-opponent", opponent).press("next-opening", opening)
    return tab.press("start")


def enabled(tab):
    return {control["data-action"] for control in tab.controls()}


def resign(tab):
    return tab.press("resign").press("give-up")


def play_anywhere(tab):
    tab.until(lambda: tab.browser.board.placing)
    return tab.play(next(name for name in ("a1", "o1", "a15", "o15") if name not in tab.stones))


@pytest.fixture
def computer_chooses(monkeypatch):
    """The engine still places the computer's stones."""
    real = computer_turn.swap2_act

    def fix(choice):
        async def act(computer, size, moves, swap2, level):
            is_choice = swap2.offered(len(moves))
            return choice if is_choice else await real(computer, size, moves, swap2, level)

        monkeypatch.setattr(computer_turn, "swap2_act", act)

    return fix


def test_a_balanced_opening_is_played_from_both_sides_and_then_dealt_afresh(open_tab):
    tab, events = open_tab(), []
    tab.app.on_player_event.append(events.append)
    begin(tab, "balanced").sees("fair to both sides", "status").sees("Your move")
    count = saved_game(tab)["opening"]["stones"]
    dealt = saved_game(tab)["moves"][:count]
    assert 3 <= count <= 6
    assert "undo" not in enabled(tab)
    before = dict(tab.stones)
    assert play_anywhere(tab).press("undo").stones == before
    assert "undo" not in enabled(tab)

    resign(play_anywhere(tab)).sees("Play as O", "status")
    (played,) = (event for event in events if isinstance(event, GamePlayed))
    assert (played.opening, played.opening_stones) == (Opening.BALANCED, count)
    assert tab.press("review").address.endswith(f"&side=x&opening={count}")

    tab.go("").press("again").sees("The same opening").sees("Your move")
    second = saved_game(tab)
    assert (second["moves"][:count], second["side"], second["helped"]) == (dealt, "o", False)
    resign(play_anywhere(tab)).sees("Play again").press("again").sees("fair to both sides")
    assert saved_game(tab)["side"] == "x"
    assert not saved_game(tab)["opening"]["is_return_game"]


@pytest.mark.parametrize(("choice", "side", "stones"), [("take_x", "o", 3), ("take_o", "x", 4)])
def test_the_player_opens_swap2_and_is_told_the_computers_choice(
    open_tab, computer_chooses, choice, side, stones
):
    computer_chooses(Choice(choice))
    tab = begin(open_tab().press("coach"), "swap2").sees("Place X, O and X", "status")
    tab.play("h8 a1").press("undo").sees_stones(1)
    assert 'class="stone' not in tab.markup("seats")
    assert not enabled(tab) & {"hint", "swap", "resign"}
    tab.play("h9 b2").sees(f"Frog took {choice[-1].upper()}.").sees("Your move").sees_stones(stones)
    game = saved_game(tab)
    assert (game["side"], game["helped"], game["opening"]["stones"]) == (side, False, 3)
    assert 'class="stone' in tab.markup("seats")
    assert "undo" not in enabled(tab)
    assert "took" not in play_anywhere(tab).text("status")


@pytest.mark.parametrize(("stones", "better"), [("h8 a1 h9", "X"), ("a1 h8 o15", "O")])
@pytest.mark.parametrize("level", [1, 10])
def test_the_computer_takes_the_better_side_of_a_lopsided_opening(
    open_tab, monkeypatch, level, stones, better
):
    # Level 1 errs on purpose, and would misjudge these about one time in twenty.
    monkeypatch.setattr("web.py.computer.handlers.openings.Random", lambda: Random(0))
    begin(open_tab(query=f"level={level}"), "swap2").play(stones).sees(f"took {better}.", "status")


def test_the_computer_adds_two_and_the_choice_outlives_a_reload(open_tab, computer_chooses):
    computer_chooses(Choice.PLACE_TWO)
    tab = begin(open_tab(), "swap2").play("h8 h9 b2").sees("Frog added two stones.")
    tab = open_tab(storage=tab.browser.storage).sees("Take a side. O moves next.")
    assert not tab.browser.board.placing
    assert len(tab.tap("o15").stones) == 5
    assert "undo" not in enabled(tab)
    resign(tab.press("local-choice", "take_x").sees_stones(6))
    tab.press("again").sees("Take a side, or add two stones.").sees_stones(3)


def test_the_computer_opens_after_a_swap_and_chooses_after_two_more(open_tab):
    tab = begin(open_tab(), "swap2").press("swap").sees_stones(3).press("local-choice", "place_two")
    play_anywhere(play_anywhere(tab.sees("Place O and X."))).sees("Frog took").sees("Your move")
    game = saved_game(tab)
    assert (game["helped"], game["swapped"], game["opening"]["stones"]) == (False, False, 5)


def test_two_people_are_guided_by_number_and_open_in_turn(open_tab):
    tab = begin(open_tab(), "swap2", "person").sees("Player 1", "status").play("h8 h9 b2")
    tab.sees("Player 2", "status").press("local-choice", "take_x").sees("Player 2 took X.")
    assert tab.text("seats") == "Player 215×15Player 1"
    resign(tab.play("c3")).sees("Player 1 wins", "status")
    tab.press("again").sees("Player 2", "status").sees("Place X, O and X")


@pytest.mark.parametrize("opponent", ["computer", "person"])
def test_adding_two_shows_the_next_stone_and_can_be_undone(open_tab, opponent):
    def next_stone():
        return re.findall(r'aria-current="step"><span class="stone (.)', tab.markup("status"))

    tab = begin(open_tab(), "swap2", opponent)
    assert next_stone() == ["x"]
    (tab.play("h8 h9 b2") if opponent == "person" else tab.press("swap")).sees("add two stones")
    tab.press("local-choice", "place_two")
    assert next_stone() == ["o"]
    play_anywhere(tab)
    assert next_stone() == ["x"]
    tab.press("undo").press("undo").sees("Take a side, or add two stones.").sees_stones(3)
    assert not saved_game(tab)["helped"]


def test_a_choice_that_another_tab_has_made_already_is_dropped(open_tab):
    tab = begin(open_tab(), "swap2", "person").play("h8 h9 b2")
    other = open_tab(storage=dict(tab.browser.storage)).press("local-choice", "place_two")
    tab.browser.storage.update(other.browser.storage)
    tab.press("local-choice", "take_x").sees("Place O and X.")


def test_a_game_from_a_position_has_no_opening(open_tab):
    tab = begin(open_tab(), "swap2").go("analysis/v=1&size=15&moves=h8h9").press("play-on")
    assert "Swap2" not in tab.text("dialog")
    assert saved_game(tab.press("start"))["opening"] is None


def test_a_swap_is_free_after_a_deal_but_not_after_the_computers_choice():
    assert not LocalGame(opening=Opening.BALANCED).dealt(DEALT).swap().swapped
    placed = LocalGame(Game.new(15, ["h8", "a1", "h9"]), opening=Opening.SWAP2)
    assert placed.swap() == placed
    assert placed.choose(Choice.TAKE_X).swap().swapped


@pytest.mark.parametrize("opening", [Opening.BALANCED, Opening.SWAP2])
def test_the_first_pages_moves_open_no_such_game(opening):
    assert LocalGame(opening=opening).opened_with(["h8", "i9"]).game.moves == ()


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_pressed_an_opening_stays_and_is_stored_whole(seed):
    rng = Random(seed)
    opening = rng.choice([Opening.BALANCED, Opening.SWAP2])
    game = LocalGame(Game.new(10), rng.choice([None, 3]), opening=opening)
    for _ in range(30):
        before = game
        if game.waits_for_deal:
            game = game.dealt(DEALT[: rng.choice([3, 4])])
        elif rng.random() < 0.3:
            game = rng.choice([LocalGame.undo, LocalGame.swap, LocalGame.resign])(game)
        elif game.offered:
            game = game.choose(rng.choice(list(Choice)))
        elif not game.outcome:
            game = game.play(rng.choice(game.game.board.empty_points()))
        stones = before.opening_stones
        assert game.game.moves[:stones] == before.game.moves[:stones]
        assert not (game.step and (game.outcome or game.helped))
        if stones and opening is Opening.SWAP2 and game.side is not before.side:
            assert game.swapped
            assert not results_of(game.resign())
        assert LocalGameRecord.of(game).local_game() == game


def test_a_tab_of_a_release_without_openings_counts_no_win_from_one():
    storage = Storage()
    GameStore(storage).save(LocalGame(Game.new(15, ["h8", "a1"]), opening=Opening.SWAP2), None)
    assert not GameStore(storage).load()[0].counted
    rewritten = json.loads(storage["caro.game"])
    del rewritten["current"]["opening"]
    storage["caro.game"] = json.dumps(rewritten)
    assert GameStore(storage).load()[0].counted


@pytest.mark.parametrize(
    ("moves", "opening", "conceded"),
    [
        ("h8 h9", {"rule": "balanced", "stones": 3}, None),
        ("h8", {"rule": "balanced", "stones": 0}, None),
        ("h8 h9 h10 a1", {"rule": "swap2", "stones": 0}, None),
        ("h8", {"rule": "swap2", "stones": 0}, Outcome.X.value),
        ("h8 h9", {"rule": "swap2", "stones": 3, "choices": ["take_x"]}, None),
    ],
)
def test_an_opening_that_does_not_fit_its_moves_is_set_aside_as_damaged(moves, opening, conceded):
    current = {"size": 15, "moves": moves.split(), "level": 2, "side": Side.X.value}
    text = json.dumps(
        {"version": 1, "current": current | {"opening": opening, "conceded": conceded}}
    )
    storage = Storage({"caro.game": text})
    assert GameStore(storage).load() == (LocalGame(), None)
    assert storage["caro.game.unreadable"] == text
