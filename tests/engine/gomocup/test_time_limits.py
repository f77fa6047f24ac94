from math import inf

import pytest

from engine.gomocup.time_limits import TimeLimits


def told(**values):
    limits = TimeLimits()
    for key, value in values.items():
        limits = limits.told(key, str(value))
    return limits


def test_there_is_no_limit_until_one_is_given():
    assert told(max_memory=1).after(5).seconds_to_think() == inf


@pytest.mark.parametrize("milliseconds", [100, 1000, 30_000])
def test_a_move_uses_most_of_its_time_but_not_all(milliseconds):
    seconds = told(timeout_turn=milliseconds).seconds_to_think()
    assert milliseconds * 0.4 < seconds * 1000 < milliseconds - 30


@pytest.mark.parametrize("limit", [{"timeout_turn": 0}, {"time_left": 0}, {"time_left": -5}])
def test_no_time_means_as_fast_as_possible(limit):
    assert told(**limit).seconds_to_think() == 0


@pytest.mark.parametrize("value", ["", "soon", "nan", "1 2"])
def test_nonsense_changes_nothing(value):
    assert told(timeout_turn=500).told("timeout_turn", value) == told(timeout_turn=500)


def test_the_time_left_is_spread_over_many_moves():
    assert 0 < told(timeout_turn=5000, time_left=4000).seconds_to_think() < 0.4


def test_the_time_left_is_ignored_in_a_match_without_a_limit():
    limits = told(timeout_turn=1000, timeout_match=0, time_left=0)
    assert limits.seconds_to_think() == told(timeout_turn=1000).seconds_to_think()


def test_the_match_clock_runs_down_unprompted_and_a_new_game_winds_it():
    fresh = limits = told(timeout_match=10_000)
    for _ in range(200):
        limits = limits.after(limits.seconds_to_think())
    assert 0 < limits.left < 1
    assert limits.restarted() == fresh
