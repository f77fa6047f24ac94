"""Positions to publish. No two are the same, since tests share a server."""

from itertools import count, product

from backend.wire.puzzles import SOLVER_SECONDS, CommunityPuzzle, PuzzlePage
from engine.rules import COLUMNS
from tests.backend.clients import PATIENCE, ok

WIN_IN_TWO = ["f3", "g3", "b3"]
_SPARE_POINTS = [f"{column}{row}" for row, column in product(range(9, 16), COLUMNS[:15])]
_numbers = count()


def position(length=1):
    """X wins along row 3: at f3 with `length` 1, and by `WIN_IN_TWO` with 2."""
    x, o = (["b3", "c3", "d3", "e3"], ["a3"]) if length == 1 else (["c3", "d3", "e3"], [])
    return {"size": 15, "x": x, "o": [*o, _SPARE_POINTS[next(_numbers)]], "to_move": "x"}


def patiently(user, path, **body):
    """The solver's process yields to everything else on the machine."""
    return user.request("POST", path, json=body, timeout=SOLVER_SECONDS + PATIENCE)


def offer(author, stones, title="A title"):
    return patiently(author, "/puzzles", title=title, **stones)


def publish(author, length=1, title="A title"):
    return ok(offer(author, position(length), title), CommunityPuzzle)


def look(user, puzzle):
    return ok(user.get(f"/puzzles/{puzzle}"), CommunityPuzzle)


def all_listed(user, **query):
    """The ids on every page."""
    ids = []
    for number in count(1):
        page = ok(user.get("/puzzles", page=number, **query), PuzzlePage)
        ids += [shown.puzzle.id for shown in page.puzzles]
        if not page.more:
            break
    return ids
