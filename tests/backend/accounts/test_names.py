import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.accounts.names import name_key, tidy_name
from backend.errors import RefusedError


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Quân Cờ", "quân cờ"),
        ("Quân Cờ", unicodedata.normalize("NFD", "Quân Cờ")),
        ("host", "ｈｏｓｔ"),
        ("host", "ho\u200bs\u00adt\ufe0f"),
        ("host", "\u202ehost\u3164\u2800"),
        ("guest one", " guest \u00a0 one "),
        ("straße", "STRASSE"),
        ("ຄຳ", "ຄໍາ"),
        ("é", "e\u200d\u0301"),
    ],
)
def test_these_are_the_same_name(one, other):
    assert name_key(tidy_name(one)) == name_key(tidy_name(other))


@pytest.mark.parametrize(("one", "other"), [("cờ", "cô"), ("ໝາກ", "ມາກ"), ("a b", "ab")])
def test_these_differ(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("name", ["ກະດານ", "bàn cờ", "五子棋", "می\u200cروم", "<b>x</b>", "🐉"])
def test_a_name_is_kept_as_typed(name):
    assert tidy_name(name) == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "..", "a\nb", "a\x1b", "x" * 33])
def test_these_are_not_names(name):
    with pytest.raises(RefusedError, match="bad_name"):
        tidy_name(name)


@given(st.text(max_size=12))
def test_tidying_keeps_a_name_the_same_name(typed):
    try:
        name = tidy_name(typed)
    except RefusedError:
        return
    assert name_key(name) == name_key(typed)
    assert tidy_name(name) == name
