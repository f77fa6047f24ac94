from tests.backend.clients import ok


def stops(tour):
    # Not the friend, since accepting a seek closes one's own open room.
    site, rival = tour.lived_in.site, tour.lived_in.others[50]
    tour.go("online", "#watch .boards")
    yield tour.press("more-open-games", "#open-games:not(:has([data-action=more-open-games]))")
    yield from tour.dialog("seek-openings", "[name=seek-opening]")
    tour.press("seek", "#pairing.seeking", 3)
    yield "seeking"
    tour.go("", "#board")
    tour.wait("#header [data-action=unseek]")
    yield "seeking, on a board"
    tour.wait("#notice .nearest")
    yield "the nearest game"
    seeks = ok(site.stranger.get("/lobby"))["seeks"]
    (seek,) = (one["id"] for one in seeks if one["host"]["user"]["id"] == tour.me.id)
    room = ok(rival.post(f"/lobby/{seek}/accept"))["id"]
    tour.wait(f"#notice .call[href$='{room}']")
    yield "the call to a game"
    ok(rival.act(room, "abort"))
    tour.wait("#notice:not(:has(.call))")
