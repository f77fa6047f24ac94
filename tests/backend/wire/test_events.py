import pytest

from backend.rooms.viewer import Viewer
from backend.wire.events import Changes, GapError, Moved, apply
from tests.backend.rooms.records import playing

STATE = Viewer("x", seated=True, ignored=()).state(playing(), (), 0)


def test_an_event_that_comes_twice_is_applied_once():
    event = Moved(1, 0, 0, "h8", Changes())
    assert apply(apply(STATE, event), event).moves == ("h8",)


def test_a_missed_event_is_noticed():
    with pytest.raises(GapError):
        apply(STATE, Moved(2, 0, 1, "h8", Changes()))
