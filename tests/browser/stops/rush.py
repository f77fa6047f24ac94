"""Puzzle rush and the streak."""


def stops(tour):
    yield tour.go("puzzles/streak", "[data-action=start-run]")
    tour.press("start-run", "[data-action=skip]")
    yield "streak"
    tour.press("skip", "[data-action=skip]:disabled")
    yield tour.press("end-run", "dialog[open]")
    tour.press("confirm-end-run", ".run-outcome")
    yield "a run's result"
    yield from tour.dialog("share-run")
    tour.go("puzzles/rush", "[data-action=start-run]")
    tour.press("start-run", ".run-clock")
    yield "rush"
    tour.press("end-run", "dialog[open]")
    tour.press("confirm-end-run", "[data-action=start-run]")
