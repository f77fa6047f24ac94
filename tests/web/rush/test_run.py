from random import Random

import pytest

from puzzles.collection import shipped
from web.py.rush.run import RUSH_SECONDS, Result, Run

PUZZLES = shipped().parts()[0].puzzles


def run_with(kind, results, seed=0, puzzles=PUZZLES):
    rng = Random(seed)
    run = Run(kind, None).dealt(puzzles, rng)
    for result in results:
        run = run.after(result, puzzles, rng)
    return run


@pytest.mark.parametrize("kind", ["rush", "streak"])
@pytest.mark.parametrize("seed", range(3))
def test_puzzles_start_easy_grow_harder_and_never_repeat(kind, seed):
    ids = [puzzle for puzzle, _result in run_with(kind, [Result.SOLVED] * 40, seed).results]
    ratings = [shipped().by_id[puzzle].rating for puzzle in ids]
    assert len(set(ids)) == 40
    assert ratings[0] <= 850
    assert all(early < late for early, late in zip(ratings, ratings[8:], strict=False))


def test_runs_do_not_all_begin_alike():
    assert len({run_with("rush", [], seed).puzzle for seed in range(40)}) > 10


def test_a_rush_ends_at_the_third_mistake_and_a_streak_at_the_first():
    two = [Result.FAILED, Result.SOLVED, Result.FAILED]
    assert run_with("rush", two).puzzle
    ended = run_with("rush", [*two, Result.FAILED])
    assert (ended.puzzle, ended.score) == (None, 1)
    assert run_with("streak", [Result.FAILED]).puzzle is None


def test_only_a_streak_has_a_skip_and_it_scores_nothing():
    assert (run_with("rush", []).can_skip, run_with("streak", []).can_skip) == (False, True)
    skipped = run_with("streak", [Result.SKIPPED])
    assert (skipped.can_skip, skipped.score, bool(skipped.puzzle)) == (False, 0, True)


def test_a_run_ends_when_no_puzzle_is_left():
    assert run_with("streak", [Result.SOLVED] * 2, puzzles=PUZZLES[:2]).puzzle is None


def test_the_clock_counts_only_the_players_own_time():
    run = run_with("rush", []).resumed(1000).paused(1010)
    assert run.seconds_left(1500) == RUSH_SECONDS - 10
    run = run.resumed(1500).resumed(1503)
    assert run.seconds_left(1505) == RUSH_SECONDS - 15
    assert run.seconds_left(9999) == 0
    assert run.seconds_left(0) == RUSH_SECONDS - 10
    assert run_with("streak", []).resumed(0).seconds_left(9999) > 0
