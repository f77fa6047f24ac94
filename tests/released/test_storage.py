"""`tests/browser/test_released.py` opens the same in a browser."""

import json

import pytest

from backend.wire.quests import Look
from tests.released.browser import Lessons, Puzzles, Settings, Sittings, Storage, Tally
from tests.released.past import RELEASES, lost, read
from web.py.correspondence.shelf import _Copies
from web.py.quests.locker import Holder, Kept
from web.py.saved import Saved

KINDS = {
    "game": Sittings,
    "tally": Tally,
    "settings": Settings,
    "lessons": Lessons,
    "puzzles": Puzzles,
    "shelf": _Copies,
    "quests": Kept,
    "player": Holder,
    "look": Look,
}


@pytest.mark.parametrize("release", RELEASES)
def test_reading_and_saving_again_loses_no_field(release):
    storage = Storage(read(release, "storage")["localStorage"])
    for key, text in list(storage.items()):
        if kind := KINDS.get(key.split(".")[1]):
            saved = Saved(storage, key, kind)
            saved.save(saved.load())
            assert lost(json.loads(text), json.loads(storage[key]), key) == []


def test_a_loss_is_noticed_and_an_addition_is_not():
    assert lost({"a": [1, {"b": None}]}, {"a": [1, {"b": None, "c": 2}]}) == []
    assert len(lost({"a": [1, {"b": None}], "c": [1]}, {"a": [2, {}], "c": []})) == 3
