from tests.backend.clients import ok


def stops(tour):
    lived_in = tour.lived_in
    yield tour.go("tournaments", ".listed-tournament")
    tour.go("tournaments/new", "[data-submit=create-tournament]")
    tour.press("tournament-scheduled", "[name=starts]", "True")
    yield "new tournament"
    tour.press("tournament-scheduled", "main:not(:has([name=starts]))", "False")

    yield tour.go(f"tournament/{lived_in.swiss_waiting}", "[data-action=start-round]")
    yield tour.go(f"tournament/{lived_in.swiss_playing}", "#pairings")
    yield from tour.dialog("share-tournament", ".qr")
    yield from tour.dialog("end-tournament")
    yield from tour.dialog("take-down-tournament")
    yield tour.press("tournament-player", "dialog[open] .player-figures")
    yield from tour.dialog("remove-player", "[data-action=confirm-remove-player]")
    yield tour.go(f"tournament/{lived_in.swiss_finished}", ".podium")
    yield from tour.dialog("correct-result", "[data-action=set-result]")
    yield tour.go(f"tournament/{lived_in.arena_playing}", "[data-state=outside]")
    yield tour.go(f"tournament/{lived_in.arena_finished}", ".podium")
    tour.go("tournament/nothing", "[role=alert]")
    yield "no such tournament"

    tour.go(f"tournament/{lived_in.arena_waiting}", "[data-state=outside]")
    yield tour.press("join-tournament", "[data-state=ready]")
    yield from tour.dialog("withdraw")
    ok(tour.me.post(f"/tournaments/{lived_in.arena_waiting}/pause"))
    tour.wait("[data-state=paused]")
    yield "taking a break"
    ok(tour.me.post(f"/tournaments/{lived_in.arena_waiting}/withdraw"))

    for route, shows in (
        (lived_in.swiss_waiting, ".arrivals"),
        (lived_in.swiss_playing, ".wall"),
        (lived_in.swiss_finished, ".podium"),
        (f"room/{lived_in.finished}", ".duel"),
    ):
        yield f"projector, {tour.go(f'projector/{route}', shows)}"
    # The projector has no menu, which the tour goes on to use.
    tour.go("tournaments", ".listed-tournament")
