"""A page of lists that has lost the server says so where the reader is, and holds still."""

import pytest
from playwright.sync_api import expect

from tests.backend.clients import ok
from tests.backend.friends.watching import follow
from tests.backend.tournaments.events import SWISS, Event
from tests.browser.player import SMALL_PHONE

_IS_ON_TOP = """(notice) => {
    const { left, right, top, bottom } = notice.getBoundingClientRect();
    return [top + 2, bottom - 2].every(
        (y) => document.elementFromPoint((left + right) / 2, y) === notice,
    );
}"""


@pytest.mark.no_engine
def test_the_notice_is_in_view_at_both_ends_of_each_list_and_moves_nothing(site, visit):
    me, event = site.guest(), Event(site, SWISS, 3)
    for other in event.players:
        ok(follow(me, other))
    event.players[0].open_room(listed=True)
    soon = site.server.now + 600
    ok(site.moderator().put("/maintenance", starts_at=soon, seconds=1800, text="New disks"))
    player = visit("#/online", user=me, **SMALL_PHONE)
    page = player.page
    player.sees_in("banner", "New disks")
    notice = page.get_by_role("alert").filter(has_text="Reconnecting…")

    for route, screen in (
        ("online", "#lobby"),
        ("friends", "#following"),
        (f"tournament/{event.id}", "#tables"),
    ):
        player.go(route)
        expect(page.locator(screen)).to_contain_text(event.players[0].name)
        site.server.kill()
        for place in (0, 10_000):
            page.evaluate("(place) => scrollTo(0, place)", place)
            expect(notice).to_be_in_viewport(ratio=1)
            assert notice.evaluate(_IS_ON_TOP)
        assert page.evaluate("scrollY") > 0
        assert notice.evaluate("(notice) => getComputedStyle(notice).position") == "fixed"
        site.server.start()
        expect(notice).to_have_count(0)
