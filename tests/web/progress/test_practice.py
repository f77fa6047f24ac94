from datetime import date

import pytest

from backend.wire.practice import Day, Practice
from backend.wire.puzzles import Try
from tests.web.quests.devices import Device, Storage
from web.py.play.records import Score, Tally
from web.py.progress.legacy import adopt
from web.py.progress.unsent_tries import UnsentTries
from web.py.puzzles.progress import PuzzleProgress

UNOWNED = {
    "caro.tally": '{"version":1,"levels":{"3":{"wins":2,"draws":1,"losses":0}}}',
    "caro.lessons": '{"version":1,"solved":{"gone":[0,7]}}',
    "caro.puzzles": '{"version":1,"rating":1461,"tried":["a","b","c"],"failed":["c","a"],'
    '"days":{"2026-12-24":{"marks":["w","r"],"on_time":true}},"difficulty":"harder"}',
    "caro.tries": '{"version":1,"tries":[{"puzzle":"c","moves":[]}],"solves":[]}',
}
DAYS = {date(2026, 12, 24): Day("wr", True, True)}
PUZZLES = PuzzleProgress(1461, frozenset("abc"), ("c", "a"), DAYS, "harder")


def upgraded(device):
    device.storage.update(UNOWNED)
    adopt(device.practice)
    adopt(device.practice)
    return device


def tally(device):
    return Tally.of(device.practice.progress())


def has_it_all(device):
    assert device.puzzle_store.progress == PUZZLES
    assert device.practice.progress().lessons == {"gone": {0, 7}}
    assert tally(device) == Tally({3: Score(2, 1)})
    assert device.player_stores.waiting.load() == UnsentTries((Try("c"),))


def has_nothing(device):
    assert (device.puzzle_store.progress, device.practice.progress()) == (
        PuzzleProgress(),
        Practice(),
    )
    assert device.player_stores.waiting.load() == UnsentTries()


def test_what_the_device_kept_goes_to_whoever_is_signed_in_and_waits_for_them():
    device = upgraded(Device().sign_in("an"))
    has_it_all(device)
    has_nothing(device.sign_out())
    has_nothing(device.sign_in("binh"))
    has_it_all(device.sign_in("an"))


def test_with_no_sign_in_it_goes_through_a_guest_to_the_first_account():
    device = upgraded(Device())
    has_it_all(device)
    has_it_all(device.sign_in("guest", guest=True))
    has_it_all(device.sign_in("an"))
    has_nothing(device.sign_in("binh"))


def test_what_a_tab_of_the_first_release_writes_later_is_added():
    device = upgraded(Device())
    device.storage["caro.tally"] = UNOWNED["caro.tally"]
    device.storage["caro.puzzles"] = '{"version":1,"rating":1520,"tried":["a"]}'
    adopt(device.practice)
    assert tally(device) == Tally({3: Score(4, 2)})
    assert device.puzzle_store.progress == PuzzleProgress(
        1461, frozenset("abc"), ("c",), DAYS, "harder"
    )


@pytest.mark.parametrize("text", ["{", '{"version":1,"tried":["<b>"]}'])
def test_what_cannot_be_taken_up_is_set_aside(text):
    device = Device(storage=Storage({"caro.puzzles": text}))
    adopt(device.practice)
    assert device.storage == {"caro.puzzles.unreadable": text}


def test_games_add_up_across_tabs_and_each_time_that_they_are_handed_to_an_account():
    device = Device()
    tab = Device(storage=device.storage)
    for _ in range(3):
        device.practice.count({1: (1, 0, 0)})
        tab.practice.count({1: (0, 0, 1)})
        device.sign_in("an").practice.count({1: (0, 1, 0)})
        device.sign_out()
    assert tally(device.sign_in("an")) == Tally({1: Score(3, 3, 3)})


def test_a_puzzle_waits_with_its_first_try_and_its_latest_solve():
    first, later = (Try("a"),), (Try("b"), Try("a", ("h8",)))
    both = UnsentTries(first, first).followed_by(UnsentTries(later, later))
    assert both == UnsentTries((Try("a"), Try("b")), later)
