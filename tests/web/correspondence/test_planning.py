import pytest

from web.py.correspondence.planning import with_line


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        ("g7 g8", ["a1 a2 b1 b2", "g7 g8"]),
        ("a1 a2 c1 c2", ["a1 a2 b1 b2", "a1 a2 c1 c2"]),
        ("a1 a2 b1 b2 c1 c2", ["a1 a2 b1 b2 c1 c2"]),
        ("a1 a2", ["a1 a2 b1 b2"]),
        ("a1 a3", ["a1 a3"]),
        ("a1 a2 b1 b3", ["a1 a2 b1 b3"]),
    ],
)
def test_a_plan_never_has_two_answers_to_one_move(new, lines):
    plan = with_line([("a1", "a2", "b1", "b2")], tuple(new.split()))
    assert list(map(" ".join, plan)) == lines
