"""Back and Forward return to where a screen was scrolled, and a link leads to its top."""

import pytest

from tests.browser.player import SMALL_PHONE

_SCROLL = """(place) => {
    scrollTo(0, place);
    return scrollY === place;
}"""


@pytest.mark.no_engine
def test_back_and_forward_keep_each_place_and_a_link_starts_at_the_top(lived_in, visit):
    player = visit("#/rules", user=lived_in.me, **SMALL_PHONE)
    page = player.page

    def shows(screen, content):
        page.wait_for_selector(f"main.{screen} {content}")

    def is_at(place):
        # What arrives late above the place may move it by a row.
        page.wait_for_function("(place) => Math.abs(scrollY - place) < 100", arg=place)

    lists = {"learn": ".chapters", "games": "[href*=room]", "online": "#watch .boards"}
    for route, content in (lists | {"leaderboard": ".row"}).items():
        player.go(route)
        shows(route, content)
        page.wait_for_function(_SCROLL, arg=900)
        player.go("privacy")
        shows("privacy", ".prose")
        page.wait_for_function(_SCROLL, arg=300)
        back = (page.go_back, route, content, 900)
        for step, screen, last, place in (back, (page.go_forward, "privacy", ".prose", 300), back):
            step()
            shows(screen, last)
            is_at(place)

    player.go("privacy")
    shows("privacy", ".prose")
    player.go("leaderboard")
    shows("leaderboard", ".row")
    assert page.evaluate("scrollY") == 0

    page.go_back()
    shows("privacy", ".prose")
    page.go_back()
    shows("leaderboard", ".row")
    is_at(900)
