import json

from tests.web.play.games import stored
from web.py.history.play_sharing import share_in_place


def test_a_game_against_the_computer_with_a_hint_looking_back_and_undo(open_tab):
    tab = open_tab(query="level=1").play("h8").sees_stones(2).press("hint")
    (hinted,) = tab.until(lambda: tab.marked("data-hint"))
    tab.sees(f"Play {hinted}", "status").press("step", -1).sees("Looking back").sees_stones(1)
    tab.press("view", 2).sees_stones(2).press("undo").sees_stones(0)
    tab.press("swap").sees_stones(1)


def test_two_people_finish_a_game_which_outlives_the_page(open_tab):
    tab = open_tab().press("setup").press("next-opponent", "person").press("next-size", 10)
    tab.press("start").play("e5 a1 e6 a3 e7 a5 e8 a7 e9").sees("X wins", "status")
    tab.until(lambda: "more quest" in tab.document.toast)
    again = open_tab(storage=tab.browser.storage).sees("X wins", "status")
    assert again.stones == tab.stones
    assert again.press("review").address == "review/v=1&size=10&moves=e5a1e6a3e7a5e8a7e9"
    assert tab.document.toast
    assert tab.press("again").document.toast == ""


def test_a_finger_on_a_small_point_aims_first_and_the_keys_play_too(open_tab):
    tab = open_tab().press("setup").press("next-opponent", "person").press("start")
    tab.tap("c3", touch=True).sees("Play c3", "status")
    assert (tab.stones, [*tab.marked("data-preview")]) == ({}, ["c3"])
    tab.press("place")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        tab.do(lambda key=key: tab.browser.board.listener.key(key, on_board=True, is_held=False))
    assert tab.stones == {"c3": "x", "c4": "o"}
    assert tab.browser.board.narration == ["X plays c3.", "O plays c4."]
    assert "scale(2" in tab.press("zoom").browser.board.css


def test_a_won_game_can_be_brought_back_after_play_again(open_tab):
    current = {
        "size": 15,
        "moves": ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7"],
        "level": None,
        "side": "x",
    }
    tab = open_tab(storage={"caro.game": json.dumps({"version": 1, "current": current})})
    tab.play("l8").press("again").sees_stones(0).press("restore").sees_stones(9).sees("X wins")


def test_the_ladder_shows_who_has_been_beaten_and_how(open_tab):
    nearly_won = "h8 a1 i8 a3 j8 a5 k8 a7"
    tab = open_tab(storage=stored(nearly_won, level=2, coach=True)).play("l8")
    tab.sees("Your open three was not stopped in time.", "status").press("setup")
    tab.sees("Beaten with help", "dialog").sees("Won 1", "dialog")
    tab.press("next-level", 12).sees("full strength", "dialog")
    assert "Beaten" not in tab.text("dialog")

    storage = dict(tab.browser.storage) | {"caro.game": stored(nearly_won, level=2)["caro.game"]}
    tab = open_tab(storage=storage).press("coach").play("l8")
    tab.press("setup").sees("Beaten without help", "dialog").press("close")
    tab.press("move-up").sees("Gecko", "seats")
    assert 'data-level="3"' in tab.markup("seats")


def test_a_finished_game_leads_to_its_review_and_to_sharing(open_tab):
    tab = open_tab(storage=stored("h8 a1 i8 a3 j8 a5 k8 a7", level=1)).play("l8")
    assert tab.press("review").address.endswith("&side=x")
    tab.app.shared(share_in_place)
    tab.go("").press("share-game").sees("Link to this game", "dialog")
    assert "moves=h8a1i8a3j8a5k8a7l8" in tab.markup("dialog")
    assert tab.press("close").sees("You win!", "status").address == ""
