import htpy as h
import pytest

from engine.reasons import Hint, Reason
from engine.review import Chance, Fault, Moment, Review
from engine.rules import Game, Point, Side
from puzzles.collection import shipped
from puzzles.lessons.judging import Verdict
from puzzles.lessons.lesson import points
from puzzles.lessons.library import LESSONS
from puzzles.puzzle import Theme
from web.py.board.lesson_links import puzzle_lesson_link
from web.py.board.words import hint_view
from web.py.lessons.index_views import index_parts
from web.py.lessons.page import LessonPage
from web.py.lessons.page_views import page_parts, verdict_text
from web.py.lessons.progress import LessonProgress
from web.py.review.views import ReviewState, review_parts

FIRST, SECOND, *_, LAST = LESSONS.values()
ALL = frozenset({0, 1, 2})


def markup(node):
    return str(h.fragment[node])


def settled(page):
    while page.is_moving:
        assert not page.picture.placing
        page = page.advanced()
    return page


def exercise(lesson, index):
    return LessonPage.open(lesson, len(lesson.steps) + index)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_can_be_read_and_then_solved_by_its_hints(lesson):
    for number, step in enumerate(lesson.steps):
        page = settled(LessonPage.open(lesson, number))
        assert (
            page.game
            == lesson.game_at(number)
            == LessonPage.open(lesson, number, replay=False).game
        )
        assert not page.picture.placing
        assert markup(step.text) in markup(page_parts(page, LessonProgress())["status"])
    for index in range(3):
        page = exercise(lesson, index)
        if page.is_about_sides:
            (page,) = (settled(page.took(side)) for side in Side if page.took(side).is_solved)
        while page.wants_move:
            page = settled(page.played(page.hinted().picture.hint))
        assert page.is_solved
        assert "Solved!" in markup(page_parts(page, LessonProgress())["status"])


def test_a_step_is_marked_from_its_claims():
    badges = settled(LessonPage.open(LESSONS["false-open-four"], 3)).picture.badges
    assert [(str(point), kind) for point, kind, _text in badges] == [("a5", "o"), ("f5", "rank")]


def test_a_retry_keeps_the_right_moves_before_the_wrong_one():
    asked = exercise(LESSONS["four-three"], 0)
    asked = settled(asked.played(points(asked.content.answers)[0]))
    assert "Win in 2 moves" in markup(page_parts(asked, LessonProgress())["status"])
    wrong = settled(asked.played(Point.parse("j10")))
    assert (wrong.is_wrong, wrong.wants_move) == (True, False)
    assert wrong.retried().game == wrong.hinted().game == asked.game


def test_each_verdict_has_words_of_its_own():
    assert len(set(map(verdict_text, Verdict))) == len(Verdict)


def test_an_exercise_that_is_gone_counts_for_nothing():
    assert LessonProgress({"gone": ALL, FIRST.id: frozenset({0, 2, 7})}).unsolved(FIRST) == [1]


def linked(puzzle, theme):
    return markup(puzzle_lesson_link(puzzle, theme)).partition("#/learn/")[2].partition('"')[0]


@pytest.mark.parametrize("theme", [theme for theme in Theme if theme is not Theme.DEFENCE])
def test_a_theme_links_to_its_lesson_which_links_back(theme):
    renamed = {"fours": "continuous-fours", "threes": "continuous-threes"}
    lesson = (renamed | {"overline": "blocked-line"}).get(theme.value, theme.value)
    assert {linked(p, theme) for p in shipped().puzzles if theme in p.themes} == {lesson}
    assert LESSONS[lesson].theme is theme


def test_a_defence_links_to_the_lesson_of_the_move_that_saves():
    defences = [puzzle for puzzle in shipped().puzzles if puzzle.is_defence]
    lessons = {linked(puzzle, Theme.DEFENCE) for puzzle in defences}
    assert lessons == {"block-three", "block-four", "far-end", "counter-four"}
    for puzzle in defences:
        if Theme.FAR_END in puzzle.themes:
            assert linked(puzzle, Theme.DEFENCE) == linked(puzzle, None) == "far-end"


@pytest.mark.parametrize(
    ("solved", "finishing"), [(set(), []), ({0}, []), ({0, 1}, [2]), ({1, 2}, [0]), (ALL, [2])]
)
def test_a_lesson_is_finished_by_the_last_exercise_left(solved, finishing):
    progress = LessonProgress({FIRST.id: frozenset(solved)})
    assert [index for index in range(3) if progress.is_finished_by(FIRST, index)] == finishing


def test_the_list_offers_the_first_lesson_not_done_and_at_last_the_puzzles():
    def offered(*done):
        progress = LessonProgress({lesson.id: ALL for lesson in done})
        return markup(index_parts(progress)["library"]).partition('class="button')[2][:60]

    assert f'"#/learn/{FIRST.id}"' in offered()
    assert f'"#/learn/{SECOND.id}"' in offered(FIRST, LAST)
    assert '"#/puzzles"' in offered(*LESSONS.values())


def test_the_last_exercise_leads_back_to_what_was_skipped():
    def onward(solved):
        return markup(page_parts(exercise(LAST, 2), LessonProgress({LAST.id: solved}))["pages"][-1])

    assert f'value="{len(LAST.steps) + 1}"' in onward(frozenset({0, 2}))
    assert f'href="#/learn/{FIRST.id}"' in onward(ALL)


def test_a_hint_and_a_review_link_to_the_lesson_of_their_reason():
    hint, link = Hint(Point(7, 7), Reason.CLOSES_FAR_END), 'href="#/learn/far-end"'
    assert link in markup(hint_view(hint))
    moment = Moment(0, Side.X, Fault.MISTAKE, Point(0, 0), hint, (hint.point,), 0.5, 0.1, 0)
    review = Review((Chance(0.5, False), Chance(0.1, False)), (moment,), moment)
    reading = ReviewState(Game.new(15, ["a1"]), 1, review=review, progress=None)
    assert link in markup(review_parts(reading, zoomed=False, online=False)["status"])
