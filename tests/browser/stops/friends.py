def stops(tour):
    yield tour.go("friends", "#following [data-presence]")
    tour.page.fill("#field-search", "nguyen")
    tour.wait(".found .friend")
    yield "people found"
    tour.page.fill("#field-search", "?")
    tour.wait(".found .muted")
    yield "nobody found"
    tour.go("online", "#friends-card [data-presence]")
    tour.page.fill("#field-opponent", "ນາງ")
    tour.wait(".found .friend")
    yield "people found in the lobby"
    tour.go("account", "[data-action=avatars]")
    yield from tour.dialog("avatars", ".avatar")
