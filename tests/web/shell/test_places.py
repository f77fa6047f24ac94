from types import SimpleNamespace

import pytest

from web.py.shell import places


class Page:
    """As a browser does, it keeps what is in view still when something arrives above it."""

    def __init__(self):
        self.scroll_position, self.length, self.address = 0, 0, None
        location = SimpleNamespace(step=lambda: self.step)
        self.places = places.Places(SimpleNamespace(document=self, location=location))

    def scroll_to(self, position):
        self.scroll_position = min(position, self.length)

    def scroll_to_top(self):
        self.scroll_to(0)

    def go(self, address, visit=1):
        self.step = f"step {address} {visit}"
        self.places.follow(self.address)
        self.scroll_position, self.length, self.address = 0, 0, address
        return self

    def grow(self, height):
        self.places.before_draw()
        self.length += height
        self.scroll_position += height if self.scroll_position else 0
        self.places.after_draw()
        return self.scroll_position


@pytest.fixture
def page():
    """Back on a list that was left at 900, and is still empty."""
    page = Page().go("list")
    page.grow(3000)
    page.scroll_to(900)
    return page.go("other").go("list")


def test_the_place_is_taken_once_it_exists_and_held_while_more_arrives_above(page):
    assert [page.grow(height) for height in (500, 350, 300, 1850)] == [0, 850, 900, 900]


@pytest.mark.parametrize(("first", "own", "then"), [(500, 40, 540), (1000, 40, 540), (1000, 0, 0)])
def test_a_player_who_scrolls_is_left_alone(page, first, own, then):
    page.grow(first)
    page.scroll_to(own)
    assert page.grow(500) == then


def test_leaving_early_keeps_the_place_and_scrolling_to_the_top_gives_it_up(page):
    assert page.go("other").go("list").grow(3000) == 900
    page.scroll_to_top()
    assert page.go("other").go("list").grow(3000) == 0


def test_each_visit_to_a_list_has_its_own_place(page):
    assert page.go("other").go("list", visit=2).grow(3000) == 0
    assert page.go("other").go("list").grow(3000) == 900


def test_a_list_that_comes_very_late_stays_at_its_top(page, monkeypatch):
    later = places.monotonic() + 11
    monkeypatch.setattr(places, "monotonic", lambda: later)
    assert page.grow(3000) == 0
