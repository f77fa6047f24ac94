import re

import pytest

from tests.web.history.games import FIVE
from tests.web.quests.devices import Storage
from web.py.play.characters import character_name
from web.py.play.local_game import LocalGame
from web.py.play.store import GameStore

LOST_BY_O = "review/v=1&size=15&moves=h8h9i8a1j8a3k8g8l8"


def test_a_review_stops_at_the_move_that_decided_the_game_and_shows_the_better_line(open_tab):
    tab = open_tab(LOST_BY_O).sees("After a3, X wins")
    before = len(tab.stones)
    tab.press("line").sees("Step through it").sees_stones(before + 1)
    tab.press("step", -1).sees("After a3, X wins").sees_stones(before)
    assert tab.press("analyse").address.endswith(f"&ply={before}")


def test_the_counter_reads_the_number_of_the_move_that_is_explained(open_tab):
    tab = open_tab(LOST_BY_O).sees("After a3, X wins")
    (number,) = re.findall(r'aria-current="step"><small>(\d+)</small> \w+\?', tab.markup("moves"))
    tab.sees(f"{number} / 9", "tools").sees_stones(int(number) - 1)
    tab.press("view", 1)
    for ply in range(2, 10):
        tab.press("step", 1).sees(f"{ply} / 9", "tools")
    tab.press("later").sees("?", "moves")
    assert "data-fault" in tab.markup("status")


@pytest.mark.parametrize(
    ("side", "culprit", "upper"),
    [
        ("o", "You allowed", "You lead"),
        ("x", "Your opponent allowed", "You lead"),
        ("%00z", "O allowed", "X leads"),
    ],
)
def test_it_speaks_to_the_player_whose_side_the_address_names(open_tab, side, culprit, upper):
    tab = open_tab(f"review/v=1&size=15&moves=h8h9g8g9f8a1e8d8i8&side={side}")
    tab.sees(f"{culprit} a forced win")
    assert tab.text("gauge").startswith(upper)
    assert tab.text("notice") == ""


def test_the_news_of_a_quest_stays_on_the_screen_where_it_was_earned(open_tab):
    tab = open_tab(LOST_BY_O)
    tab.until(lambda: tab.document.toast)
    assert tab.go("learn").sees("Lessons done").document.toast == ""


def test_it_names_the_opponent_and_leads_back_to_the_game(open_tab):
    GameStore(storage := Storage()).save(LocalGame(FIVE, 4, counted=True), None)
    tab = open_tab("game/local", storage=storage)
    page = tab.address
    review = tab.press("review").sees(f"{character_name(4)} leads", "gauge").address
    assert f'href="#/{page}"' in tab.markup("gauge")
    assert 'href="#/"' in tab.go("").press("review").markup("gauge")
    assert 'href="#/"' in tab.go("learn").go(review).markup("gauge")
    assert f'href="#/{page}"' in open_tab(review, storage=tab.browser.storage).markup("gauge")


def test_the_key_is_in_the_status_and_an_opening_has_no_mistakes(open_tab):
    tab = open_tab(f"{LOST_BY_O}&opening=5").sees("After a3, X wins")
    assert tab.text("moves").count("?") == 1
    tab.press("view", 1).sees("Turning point", "status")
