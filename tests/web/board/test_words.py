import htpy as h
import pytest

from engine.reasons import Hint, Reason
from engine.rules import Point
from web.py.board.words import hint_view, reason_text


def markup(node):
    return str(h.fragment[node])


def test_each_reason_has_words_of_its_own():
    assert len(set(map(reason_text, Reason))) == len(Reason)


@pytest.mark.parametrize(
    ("proof", "words"), [(4, "Forced win in 4 moves"), (-1, "force a win in 1 move<")]
)
def test_a_hint_says_what_is_proved(proof, words):
    assert words in markup(hint_view(Hint(Point(7, 7), Reason.FOUR, proof=proof)))
