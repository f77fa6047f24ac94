from datetime import date, timedelta
from unittest.mock import patch

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from backend.wire import practice, quests
from backend.wire.practice import Chosen, Day, Mistake, Practice, Rated, Schedule
from backend.wire.quests import Look, Progress, merge
from web.py.quests.earning import experience

# So low that nearly every merge has to drop something.
TIGHT = dict.fromkeys((name for name in vars(quests) if name.startswith("MOST_")), 3)
names = st.sampled_from("abcde")
marks = st.frozensets(st.integers(0, 6), max_size=3)
days = st.integers(0, 5).map(lambda n: date(2026, 1, 5) + timedelta(n))
copies = st.builds(
    Progress,
    st.dictionaries(names, st.integers(0, 3) | marks, max_size=3),
    st.dictionaries(days, st.dictionaries(names, marks, max_size=3), max_size=3),
    st.dictionaries(days, st.integers(0, 7), max_size=3),
    st.builds(Look, st.integers(0, 2), names, names),
)


@given(copies, copies, copies)
def test_merging_is_commutative_associative_and_idempotent_even_at_its_limits(a, b, c):
    with patch.multiple(quests, **TIGHT):
        assert merge(a, b) == merge(b, a)
        assert merge(merge(a, b), c) == merge(a, merge(b, c)) == merge(a, b, c)
        assert merge(a, a) == a
        assert merge(merge(a, b), b) == merge(a, b)


@given(copies, copies)
def test_a_merge_stays_within_its_limits(a, b):
    with patch.multiple(quests, **TIGHT):
        both = merge(a, b)
    tables = [both.achievements, both.days, both.weeks, *both.days.values()]
    sets = [value for table in tables for value in table.values() if type(value) is frozenset]
    assert max(map(len, tables + sets)) <= 3


@given(copies, copies)
def test_a_merge_loses_no_experience_makes_none_up_and_can_be_stored(a, b):
    both = merge(a, b)
    assert max(experience(a), experience(b)) <= experience(both) <= experience(a) + experience(b)
    assert msgspec.json.decode(msgspec.json.encode(both), type=Progress) == both


few = st.integers(0, 3)
mistakes = st.builds(
    lambda game, schedule: Mistake(
        game, 15, "a1", "b1", "x", 1, "c1", (), "d1", "five", False, schedule
    ),
    names,
    st.builds(Schedule, few, few, days),
)
practices = st.builds(
    Practice,
    st.dictionaries(names, marks, max_size=3),
    st.dictionaries(names, few, max_size=3),
    st.dictionaries(
        days, st.builds(Day, st.text("rwh", max_size=3), st.booleans(), st.booleans()), max_size=3
    ),
    st.dictionaries(
        names, st.dictionaries(st.integers(1, 3), st.tuples(few, few, few)), max_size=3
    ),
    st.builds(Rated, few, few),
    st.builds(Chosen, few, st.sampled_from(["easier", "harder"])),
    st.dictionaries(names, mistakes, max_size=3),
    st.frozensets(names, max_size=3),
    st.dictionaries(names, few, max_size=3),
)


@given(practices, practices, practices, st.sampled_from([3, 100]))
def test_practice_merges_in_any_order_and_any_number_of_times(a, b, c, most):
    limits = (name for name in vars(practice) if name.startswith("MOST_"))
    merge = practice.merge
    with patch.multiple(practice, **dict.fromkeys(limits, most)):
        both = merge(a, b)
        assert both == merge(b, a) == merge(both, b)
        assert merge(both, c) == merge(a, merge(b, c)) == merge(a, b, c)
        assert merge(a, a) == a
    tables = both.lessons, both.puzzles, both.days, both.tally, both.mistakes, both.searched
    assert max(map(len, tables)) <= most
    assert msgspec.json.decode(msgspec.json.encode(both), type=Practice) == both


@given(practices, practices)
def test_merged_practice_keeps_each_exercise_cleared_puzzle_solved_day_and_result(a, b):
    both = practice.merge(a, b)
    assert all(both.lessons[name] >= solved for name, solved in a.lessons.items())
    assert all(bool(both.puzzles[name]) <= bool(place) for name, place in a.puzzles.items())
    for date_, day in a.days.items():
        assert (both.days[date_].solved, both.days[date_].on_time) >= (day.solved, day.on_time)
    assert all(both.mistakes[key].schedule >= old.schedule for key, old in a.mistakes.items())
    for name, part in a.tally.items():
        for level, results in part.items():
            assert all(map(int.__ge__, both.tally[name][level], results))
