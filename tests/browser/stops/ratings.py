def stops(tour):
    tour.go("leaderboard", ".provisional")
    yield from tour.dialog("rating-help", ".rating-help")
    tour.go(f"user/{tour.me.name}", ".establishing")
    yield "the way to an established rating"
