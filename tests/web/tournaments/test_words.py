from datetime import datetime

import pytest

from web.py.online.times import when_text
from web.py.tournaments.words import score_text


@pytest.mark.parametrize(("score", "text"), [(0, "0"), (0.5, "½"), (3, "3"), (10.5, "10½")])
def test_half_a_point_is_written_as_a_half(score, text):
    assert score_text(score) == text


@pytest.mark.parametrize(
    ("day", "text"), [(4, "Today 07:05"), (5, "Tue 07:05"), (11, "11 Jan 2027 07:05")]
)
def test_a_start_is_named_by_its_day_while_that_is_unambiguous(day, text):
    now = datetime(2027, 1, 4, 1, 0).timestamp()
    assert when_text(datetime(2027, 1, day, 7, 5).timestamp(), now) == text
