from datetime import date, timedelta
from random import Random

import htpy as h
import pytest

from engine.reasons import explain
from engine.rules import Point
from puzzles.collection import FIRST_DAY, shipped
from puzzles.judging import Ruling, Verdict
from puzzles.puzzle import Puzzle, Theme, names
from tests.diagrams import board
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.daily import archive_view, open_day, share_text
from web.py.puzzles.notebook import Notebook
from web.py.puzzles.progress import Progress
from web.py.puzzles.training import next_puzzle
from web.py.puzzles.views import solving_parts
from web.py.puzzles.words import theme_name

START = board(". X X X .", at="f6")
PUZZLE = Puzzle("p", 15, names(START.x), (), START.turn, 2, ("f6", "j6"), (Theme.OPEN_FOUR,), 1500)
TODAY = date(2027, 3, 10)


class Storage(dict):
    set = dict.__setitem__


def ruled(attempt, move, verdict, *line):
    ruling = Ruling(verdict, tuple(map(Point.parse, line)), 2)
    return attempt.trying(Point.parse(move)).ruled(ruling)


def solved(attempt):
    return ruled(ruled(attempt, "f6", Verdict.RIGHT, "e6"), "j6", Verdict.RIGHT)


def test_a_wrong_move_shows_its_refutation_and_is_remembered_after_a_retry():
    wrong = ruled(Attempt(PUZZLE), "a1", Verdict.STOPPED, "f6")
    assert [str(move) for move in wrong.line.moves] == ["a1", "f6"]
    assert not wrong.can_move
    done = solved(wrong.taken_back().restarted())
    assert (done.is_solved, done.is_clean) == (True, False)


@pytest.mark.parametrize("verdict", [Verdict.SLOWER, Verdict.UNSURE])
def test_a_slower_or_unjudged_move_costs_nothing(verdict):
    assert solved(ruled(Attempt(PUZZLE), "a1", verdict).taken_back()).is_clean


def test_each_verdict_has_words_of_its_own():
    def status(verdict):
        attempt = ruled(Attempt(PUZZLE), "a1", verdict, "f6")
        return str(h.fragment[solving_parts(attempt, None, None, None, zoomed=False)["status"]])

    assert len(set(map(status, Verdict))) == len(Verdict)
    assert "there is a faster way" in status(Verdict.SLOWER)
    assert len(set(map(theme_name, Theme))) == len(Theme)


def test_a_hint_gives_the_reason_then_the_line_then_the_point():
    attempt, hint, seen = Attempt(PUZZLE), explain(START, Point.parse("f6")), []
    for _ in range(4):
        attempt = attempt.hinted(hint)
        seen.append((bool(attempt.picture.strokes), attempt.picture.hint))
    assert seen == [(False, None), (True, None), (True, hint.point), (True, hint.point)]
    assert attempt.marks == (Mark.HINT,)


def test_only_the_first_try_is_rated_and_a_clean_retry_clears_a_failure():
    storage, tries = Storage(), []
    notebook, other_tab = Notebook(storage), Notebook(storage)
    notebook.on_first_try.append(tries.append)
    other_tab.on_first_try.append(tries.append)
    assert notebook.note(ruled(Attempt(PUZZLE), "a1", Verdict.STOPPED), community=False)
    assert (notebook.progress.rating, notebook.progress.failed) == (1480, ("p",))
    assert not other_tab.note(solved(Attempt(PUZZLE)), community=False)
    assert (Notebook(storage).progress.rating, other_tab.progress.failed) == (1480, ())
    assert [first.moves for first in tries] == [()]


def test_a_streak_counts_days_solved_on_the_day_and_lasts_until_one_is_missed():
    progress = Progress()
    for back, on_time in ((1, True), (2, True), (3, False), (4, True)):
        progress = progress.with_day(TODAY - timedelta(back), [Mark.RIGHT], on_time=on_time)
    assert progress.streak(TODAY) == 2
    assert progress.streak(TODAY + timedelta(1)) == 0
    assert progress.with_day(TODAY, [], on_time=True).streak(TODAY) == 3
    assert progress.with_day(TODAY - timedelta(1), [], on_time=False) == progress


def test_the_shared_result_gives_nothing_away():
    progress = Progress().with_day(TODAY, [Mark.WRONG, Mark.HINT, Mark.RIGHT], on_time=True)
    text = share_text(TODAY, PUZZLE, progress)
    assert text == "Caro · Daily puzzle · 10 Mar 2027 · Win in 2 moves 🟥💡🟩"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("", TODAY),
        ("2027-03-11", date(2027, 3, 11)),
        (str(FIRST_DAY), FIRST_DAY),
        ("2027-03-12", None),
        ("2020-01-01", None),
        ("2027-02-30", None),
    ],
)
def test_only_days_that_are_out_can_be_opened(text, day):
    assert open_day(text, TODAY) == day


def test_the_archive_links_each_day_so_far():
    def links(shown):
        return str(h.fragment[archive_view(shown, TODAY, Progress())]).count("#/puzzles/daily/")

    assert (links(TODAY), links(date(2027, 2, 1)), links(date(2027, 1, 31))) == (10, 28, 31)


def test_training_starts_easy_follows_the_rating_and_repeats_nothing():
    progress, rng, seen = Progress(), Random(0), []
    for _ in range(40):
        seen.append(next_puzzle(shipped().puzzles, progress, None, rng))
        progress = progress.after(seen[-1], clean=True)
    assert len(progress.tried) == 40
    assert seen[0].rating < 1000 < 1700 < seen[-1].rating


@pytest.mark.parametrize("theme", Theme)
def test_a_theme_never_runs_out(theme):
    for progress in (Progress(), Progress(tried=frozenset(shipped().by_id))):
        assert theme in next_puzzle(shipped().puzzles, progress, theme, Random(0)).themes
