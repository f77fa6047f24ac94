import asyncio

import pytest

from builder.bundles import ENGINE, modules_needed
from engine.openings.balanced import shipped, symmetries
from engine.openings.swap2 import Choice, Swap2
from engine.rules import SIZES, Game, Point
from web.py.computer.opening_requests import deal_opening, swap2_act


@pytest.fixture
def ask(open_tab):
    tab = open_tab("rules")

    def ask(question, *arguments):
        asked = []
        tab.do(lambda: asked.append(asyncio.create_task(question(tab.app.computer, *arguments))))
        tab.until(asked[0].done)
        return asked[0].result()

    return ask


@pytest.mark.parametrize("size", SIZES)
def test_the_worker_deals_a_shipped_opening(ask, size):
    assert set(symmetries(size, ask(deal_opening, size))) & set(shipped(size))


def test_the_worker_places_and_chooses_in_swap2(ask):
    three = ask(swap2_act, 15, [], Swap2(), 10)
    two = ask(swap2_act, 15, three, Swap2((Choice.PLACE_TWO,)), 10)
    assert (len(three), len(Game.new(15, three + two).moves)) == (3, 5)
    lopsided = [Point.parse(name) for name in ("h8", "a1", "h9")]
    assert ask(swap2_act, 15, lopsided, Swap2(), 10) is Choice.TAKE_X


def test_only_the_worker_downloads_the_openings():
    needs = modules_needed()
    assert [part for part in needs if "balanced.py" in {f.name for f in needs[part]}] == [ENGINE]
