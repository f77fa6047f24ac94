import asyncio

import pytest

from builder.bundles import ENGINE, modules_needed
from engine.openings.balanced import shipped, symmetries
from engine.openings.swap2 import Choice, Swap2
from engine.rules import SIZES, Game, Point
from web.py.computer.client import Computer
from web.py.computer.opening_requests import deal_opening, swap2_act


def ask(engine, question, *arguments):
    async def run():
        worker = asyncio.Future()
        worker.set_result(engine)
        return await question(Computer(worker), *arguments)

    return asyncio.run(run())


@pytest.mark.parametrize("size", SIZES)
def test_the_worker_deals_a_shipped_opening(engine, size):
    assert set(symmetries(size, ask(engine, deal_opening, size))) & set(shipped(size))


def test_the_worker_places_and_chooses_in_swap2(engine):
    three = ask(engine, swap2_act, 15, [], Swap2(), 10)
    two = ask(engine, swap2_act, 15, three, Swap2((Choice.PLACE_TWO,)), 10)
    assert (len(three), len(Game.new(15, three + two).moves)) == (3, 5)
    lopsided = [Point.parse(name) for name in ("h8", "a1", "h9")]
    assert ask(engine, swap2_act, 15, lopsided, Swap2(), 10) is Choice.TAKE_X


def test_only_the_worker_downloads_the_openings():
    needs = modules_needed()
    assert [part for part in needs if "balanced.py" in {f.name for f in needs[part]}] == [ENGINE]
