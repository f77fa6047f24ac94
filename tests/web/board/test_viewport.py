import pytest
from hypothesis import given
from hypothesis import strategies as st

from web.py.board.viewport import Gesture, Viewport

places = st.tuples(st.floats(-0.5, 1.5), st.floats(-0.5, 1.5))


@given(st.lists(st.tuples(places, places, st.floats(0.1, 10)), max_size=8))
def test_the_sheet_always_covers_its_frame(steps):
    view = Viewport()
    for step in steps:
        view = view.moved(*step)
        assert max(view.on_screen((0, 0))) <= 0
        assert min(view.on_screen((1, 1))) >= 1 - 1e-9


def test_a_trembling_finger_still_taps():
    gesture, view = Gesture(), Viewport(2, -0.5, -0.5)
    gesture.down(1, (0.5, 0.5), first=True)
    assert gesture.move(1, (0.51, 0.49), view) == view
    assert gesture.is_tap


def test_a_drag_pans_and_is_no_tap_even_if_it_comes_back():
    gesture = Gesture()
    gesture.down(1, (0.5, 0.5), first=True)
    view = gesture.move(1, (0.75, 0.5), Viewport(2, -0.5, -0.5))
    assert view == Viewport(2, -0.25, -0.5)
    gesture.move(1, (0.5, 0.5), view)
    assert not gesture.is_tap


def test_a_pinch_keeps_the_paper_under_the_fingers():
    gesture = Gesture()
    gesture.down(1, (0.4, 0.5), first=True)
    gesture.down(2, (0.6, 0.5), first=False)
    view = gesture.move(2, (0.8, 0.5), Viewport())
    assert view.on_screen((0.4, 0.5)) == pytest.approx((0.4, 0.5))
    assert view.on_screen((0.6, 0.5)) == pytest.approx((0.8, 0.5))
    assert not gesture.is_tap
