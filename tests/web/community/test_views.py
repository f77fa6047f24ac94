import htpy as h
import pytest

from backend.wire.accounts import Me, Person
from backend.wire.puzzles import CommunityPuzzle, Order, PuzzlePage
from engine.rules import Board, Point, Side
from puzzles.puzzle import Puzzle, Theme
from puzzles.survey import Flaw, Survey
from web.py.community.draft import Finding, finding_view
from web.py.community.filter import PuzzleFilter
from web.py.community.views import about_view, list_view

PUZZLE = Puzzle("id", 15, ("h8",), ("h9",), Side.X, 3, ("i8",), (Theme.FOUR_THREE,), 1200)
SHOWN = CommunityPuzzle(PUZZLE, "<i>title", Person("author", "<i>name"), 0, score=2, solves=5)


def markup(node):
    return str(h.fragment[node])


def test_an_address_keeps_what_is_listed():
    puzzle_filter = PuzzleFilter(Order.BEST, Theme.FAR_END, "a&b", 3)
    assert PuzzleFilter.from_query(puzzle_filter.query) == puzzle_filter
    assert PuzzleFilter().route == "community"


@pytest.mark.parametrize("query", ["page=0", "page=x", "order=old", "theme=%ff", "%"])
def test_a_damaged_address_lists_the_newest(query):
    assert PuzzleFilter.from_query(query) == PuzzleFilter()


def test_a_list_leads_to_its_neighbours_and_keeps_text_as_text():
    page = markup(
        list_view(PuzzlePage((SHOWN,), more=True), PuzzleFilter(Order.BEST, page=2), None)
    )
    for route in ("puzzle/id", "community/order=best", "community/order=best&amp;page=3"):
        assert f'href="#/{route}"' in page
    assert "&lt;i&gt;title" in page
    assert "<i>" not in page


def test_each_viewer_is_offered_what_they_may_do_and_no_spoiler():
    def seen(viewer, *, moderator=False, over=False):
        view = markup(about_view(SHOWN, Me(viewer, "", False, moderator), over=over))
        return [word for word in ("Withdraw", "Report", "Remove", "4–3 fork") if word in view]

    assert seen("author") == ["Withdraw"]
    assert seen("other", over=True) == ["Report", "4–3 fork"]
    assert seen("other", moderator=True) == ["Report", "Remove"]


@pytest.mark.parametrize(
    ("finding", "text"),
    [
        (Finding(), "Looking for a forced win"),
        (Finding(Survey(3, (Point(0, 0),))), "Trying every other first move"),
        (Finding(Survey(3, (Point(0, 0), Point(1, 0))), final=True), "First moves: a1, b1"),
        (Finding(Flaw.ALREADY_OVER, final=True), "already over"),
        (Finding(Flaw.NO_WIN, final=True), "No forced win"),
        (Finding(Flaw.TOO_DEEP, final=True), "too deep"),
    ],
)
def test_the_editor_says_what_the_solver_found(finding, text):
    assert text in markup(finding_view(Board(), finding))
