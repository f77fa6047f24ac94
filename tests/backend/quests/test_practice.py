from datetime import date, timedelta
from functools import partial

import pytest

from backend.wire.practice import MOST_BYTES
from tests.backend.clients import PASSWORD, ok, refusal, together

PATH = "/me/practice"


def test_additions_are_all_kept_for_their_owner_and_are_exported_and_erased(site):
    me = site.account()
    answers = together(*(partial(me.post, PATH, lessons={"five": [n]}) for n in range(8)))
    assert {answer.status_code for answer in answers} == {204}
    assert sorted(ok(me.get(PATH))["lessons"]["five"]) == list(range(8))
    assert ok(me.get("/me/export"))["practice"] == ok(me.get(PATH))
    assert ok(site.guest().get(PATH)) == ok(me.get("/me/quests")) == {}
    ok(me.post("/me/deletion", password=PASSWORD))
    assert site.sql("SELECT * FROM practice WHERE person = ?", me.id) == []


@pytest.mark.parametrize(
    "body",
    [
        {"lessons": {"five": [100]}},
        {"puzzles": {"<b>": 0}},
        {"puzzles": {"a": -1}},
        {"days": {"2026-01-05": {"marks": "x"}}},
        {"days": {"2026-01-05": {"marks": "r" * 25}}},
        {"tally": {"a": {"13": [1, 0, 0]}}},
        {"tally": {"a": {"1": [1, 0]}}},
        {"rating": {"points": 10_001}},
        {"training": {"difficulty": "hardest"}},
    ],
)
def test_bad_practice_is_refused(site, body):
    assert refusal(site.guest().post(PATH, **body)) == "malformed"


def test_past_the_size_limit_an_addition_is_refused_and_nothing_is_lost(site):
    me, days = site.guest(), [str(date(2026, 1, 5) - timedelta(n)) for n in range(140 * 50)]
    day = {"marks": "w" * 24}
    answers = [me.post(PATH, days=dict.fromkeys(days[n::50], day)) for n in range(50)]
    assert all(answer.is_success for answer in answers)
    for n in range(5):
        last = me.post(PATH, puzzles={f"{n}{k:031}": 1 for k in range(200)})
    assert refusal(last) == "too_large"
    assert 0.9 * MOST_BYTES < len(me.get(PATH).content) <= MOST_BYTES
    assert len(ok(me.get(PATH))["days"]) == len(days)
