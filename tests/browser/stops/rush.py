"""Puzzle rush and the streak."""

import json

from puzzles.collection import shipped


def _store(tour, kind, **run):
    runs = json.dumps({"version": 1, "latest": {kind: {"kind": kind, **run}}})
    tour.page.evaluate("(runs) => localStorage.setItem('caro.runs', runs)", runs)


def stops(tour):
    yield tour.go("puzzles/streak", "[data-action=start-run]")
    easy = next(puzzle for puzzle in shipped().puzzles if puzzle.length == 1)
    _store(tour, "streak", puzzle=easy.id)
    tour.wait("[data-action=skip]")
    yield "streak"
    tour.player.point(easy.wins[0]).dispatch_event("click")
    tour.wait("main:has(#goal [data-score='1']) [data-verdict=open]")
    tour.press("skip", "[data-action=skip]:disabled")
    yield tour.press("end-run", "dialog[open]")
    tour.press("confirm-end-run", ".run-outcome .new-best")
    yield "a run's result"
    yield from tour.dialog("share-run")
    tour.go("puzzles/rush", "[data-action=start-run]")
    tour.press("start-run", ".run-clock")
    yield "rush"
    _store(tour, "rush", puzzle=easy.id, seconds=0)
    tour.wait(".run-outcome")
    yield "out of time"
