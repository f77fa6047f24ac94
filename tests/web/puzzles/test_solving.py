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
from tests.web.quests.devices import Device
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.daily import archive_view, open_day, share_text
from web.py.puzzles.progress import PuzzleProgress
from web.py.puzzles.training import next_puzzle
from web.py.puzzles.views import solving_parts
from web.py.puzzles.words import theme_name

START = board(". X X X .", at="f6")
PUZZLE = Puzzle("p", 15, names(START.x), (), START.turn, 2, ("f6", "j6"), (Theme.OPEN_FOUR,), 1500)
TODAY = date(2027, 3, 10)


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
    device, tries = Device(), []
    puzzle_store, other_tab = device.puzzle_store, Device(storage=device.storage).puzzle_store
    puzzle_store.on_first_try.append(tries.append)
    other_tab.on_first_try.append(tries.append)
    assert puzzle_store.note(ruled(Attempt(PUZZLE), "a1", Verdict.STOPPED), community=False)
    assert (puzzle_store.progress.rating, puzzle_store.progress.failed) == (1480, ("p",))
    assert not other_tab.note(solved(Attempt(PUZZLE)), community=False)
    assert (puzzle_store.progress.rating, other_tab.progress.failed) == (1480, ())
    assert [first.moves for first in tries] == [()]


def test_help_with_a_solved_puzzle_does_not_fail_it():
    puzzle_store = Device().puzzle_store
    puzzle_store.note(solved(Attempt(PUZZLE)), community=False)
    puzzle_store.note(Attempt(PUZZLE).hinted(explain(START, Point.parse("f6"))), community=False)
    assert (puzzle_store.progress.rating, puzzle_store.progress.failed) == (1520, ())


def test_a_puzzle_that_is_failed_again_goes_to_the_back():
    puzzle_store, (a, b) = Device().puzzle_store, shipped().puzzles[:2]
    for puzzle, order in ((a, (a.id,)), (b, (a.id, b.id)), (a, (b.id, a.id))):
        puzzle_store.note(Attempt(puzzle, marks=(Mark.WRONG,)), community=False)
        assert puzzle_store.progress.failed == order


def test_the_next_account_on_a_device_has_a_first_try_of_its_own():
    device = Device()
    for person in ("an", "binh"):
        assert device.sign_in(person).puzzle_store.note(solved(Attempt(PUZZLE)), community=False)
        assert device.puzzle_store.progress.rating == 1520


def test_a_streak_counts_days_solved_on_the_day_and_lasts_until_one_is_missed():
    puzzle_store = Device().puzzle_store
    for back, on_time in ((1, True), (2, True), (3, False), (4, True)):
        puzzle_store.mark_day(TODAY - timedelta(back), [Mark.RIGHT], solved=True, on_time=on_time)
    puzzle_store.mark_day(TODAY, [Mark.WRONG], solved=False, on_time=True)
    progress = puzzle_store.progress
    assert progress.streak(TODAY) == 2
    assert progress.streak(TODAY + timedelta(1)) == 0
    puzzle_store.mark_day(TODAY - timedelta(1), [Mark.HINT], solved=True, on_time=False)
    assert puzzle_store.progress == progress
    puzzle_store.mark_day(TODAY, [], solved=True, on_time=True)
    assert puzzle_store.progress.streak(TODAY) == 3


def test_a_long_struggle_keeps_its_mistakes_in_the_result():
    puzzle_store = Device().puzzle_store
    puzzle_store.mark_day(TODAY, [Mark.RIGHT] * 30 + [Mark.WRONG], solved=False, on_time=True)
    puzzle_store.mark_day(TODAY, [Mark.RIGHT] * 30, solved=True, on_time=True)
    assert puzzle_store.progress.days[TODAY].marks == "w" + "r" * 23


def test_the_shared_result_has_the_marks_of_every_tab_and_gives_nothing_away():
    device = Device()
    tab = Device(storage=device.storage)
    device.puzzle_store.mark_day(TODAY, [Mark.WRONG, Mark.HINT], solved=False, on_time=True)
    tab.puzzle_store.mark_day(TODAY, [Mark.RIGHT], solved=True, on_time=True)
    text = share_text(TODAY, PUZZLE, device.puzzle_store.progress, "Caro")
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
        return str(h.fragment[archive_view(shown, TODAY, PuzzleProgress())]).count(
            "#/puzzles/daily/"
        )

    assert (links(TODAY), links(date(2027, 2, 1)), links(date(2027, 1, 31))) == (10, 28, 31)


def test_training_starts_easy_follows_the_rating_and_repeats_nothing():
    puzzle_store, rng, seen = Device().puzzle_store, Random(0), []
    for _ in range(40):
        seen.append(next_puzzle(shipped().puzzles, puzzle_store.progress, None, rng))
        puzzle_store.note(Attempt(seen[-1]), community=False)
    assert len(puzzle_store.progress.tried) == 40
    assert seen[0].rating < 1000 < 1700 < seen[-1].rating


@pytest.mark.parametrize("theme", Theme)
def test_a_theme_never_runs_out(theme):
    for progress in (PuzzleProgress(), PuzzleProgress(tried=frozenset(shipped().by_id))):
        assert theme in next_puzzle(shipped().puzzles, progress, theme, Random(0)).themes
