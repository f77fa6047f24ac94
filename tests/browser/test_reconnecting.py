"""A page of lists that has lost the server says so where the reader is, and holds still."""

import pytest
from playwright.sync_api import expect

from tests.backend.clients import ok
from tests.backend.friends.watching import follow
from tests.backend.tournaments.events import SWISS, Event
from tests.browser.player import SMALL_PHONE

_HEIGHT = "document.documentElement.scrollHeight"


@pytest.mark.no_engine
def test_the_notice_is_in_view_at_the_foot_of_each_list_and_moves_nothing(site, visit):
    me, event = site.guest(), Event(site, SWISS, 3)
    for other in event.players:
        ok(follow(me, other))
    event.players[0].open_room(listed=True)
    player = visit("#/online", user=me, **SMALL_PHONE)
    page = player.page
    notice = page.get_by_role("alert").filter(has_text="Reconnecting…")

    for route, screen in (
        ("online", "#lobby"),
        ("friends", "#following"),
        (f"tournament/{event.id}", "#tables"),
    ):
        player.go(route)
        expect(page.locator(screen)).to_contain_text(event.players[0].name)
        page.evaluate(f"scrollTo(0, {_HEIGHT})")
        assert page.evaluate("scrollY") > 0
        site.server.kill()
        expect(notice).to_be_in_viewport(ratio=1)
        assert notice.evaluate("(notice) => getComputedStyle(notice).position") == "fixed"
        site.server.start()
        expect(notice).to_have_count(0)
