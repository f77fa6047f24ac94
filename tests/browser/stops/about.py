from itertools import count

from tests.backend.clients import ok

_numbers = count()


def stops(tour):
    for page in ("about", "conduct", "privacy"):
        yield tour.go(page, ".prose")
    yield from tour.dialog("strangers", ".choice")
    tour.press("strangers", "dialog[open] .choice")
    yield tour.press("allow-strangers", "[value=False][aria-pressed=true]", "False")
    tour.press("allow-strangers", "[value=True][aria-pressed=true]", "True")
    tour.press("close", "dialog:not([open])")
    yield tour.go("translation/play", "#field-words")
    tour.page.fill("#field-words", "ຄຳ")
    tour.page.locator("[data-submit=translation] button").dispatch_event("click")
    tour.wait("main [role=status]")
    yield "a bad translation reported"
    yield tour.go("translations", "[data-action=dismiss-translation]")

    site = tour.lived_in.site
    shielded = site.guest(f"ນ້ອງ {next(_numbers)}")
    ok(shielded.put("/me/strangers", allowed=False))
    game = site.game(shielded, tour.me, clock={"days": 3})
    tour.go(f"room/{game.room}", "#say .readers:not(:has(~ form))")
    yield "a room with someone who hears no strangers"
    ok(shielded.act(game.room, "abort"))
