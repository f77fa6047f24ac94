from datetime import date, timedelta
from unittest.mock import patch

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from backend.wire import quests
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
