import pytest

from web.py.rules.views import illustrate


@pytest.mark.parametrize(
    ("row", "kind"), [(".OXXXXX..", "win"), (".OXXXXXO.", "dead"), ("|XXXXXO...", "dead")]
)
def test_an_illustration_is_marked_by_the_rule(row, kind):
    assert [stroke.kind for stroke in illustrate(row).strokes] == [kind]
