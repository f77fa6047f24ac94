from functools import partial

import pytest

from backend.wire.quests import MOST_BYTES, MOST_MARKS, Progress
from tests.backend.clients import PASSWORD, ok, refusal, together

PATH = "/me/quests"


def test_additions_that_arrive_together_are_all_kept(site):
    me = site.guest()
    for answer in together(*(partial(me.post, PATH, achievements={"a": [n]}) for n in range(8))):
        ok(answer)
    assert ok(me.get(PATH), Progress) == Progress({"a": frozenset(range(8))})
    assert ok(site.guest().get(PATH), Progress) == Progress()


def test_progress_is_exported_and_erased_and_shown_to_no_one_else(site):
    me = site.account()
    public = me.profile(), ok(me.get("/leaderboard"))
    ok(me.post(PATH, achievements={"beat-12": 240}))
    assert (me.profile(), ok(me.get("/leaderboard"))) == public
    assert ok(me.get("/me/export"))["quests"] == {"achievements": {"beat-12": 240}}
    ok(me.post("/me/deletion", password=PASSWORD))
    assert site.sql("SELECT * FROM quest_progress WHERE person = ?", me.id) == []


@pytest.mark.parametrize(
    "body",
    [
        {"achievements": {"a": -1}},
        {"achievements": {"a": 10_001}},
        {"achievements": {"a": True}},
        {"achievements": {"a\n": 1}},
        {"achievements": {"a" * 33: 1}},
        {"achievements": {"a": list(range(MOST_MARKS + 1))}},
        {"days": {"2026-02-30": {}}},
        {"weeks": {"2026-01-05": 2**40}},
        {"look": {"board": '"><b>'}},
    ],
)
def test_bad_progress_is_refused(site, body):
    assert refusal(site.guest().post(PATH, **body)) == "malformed"


def test_days_that_have_yet_to_come_are_not_kept(site):
    days = {"0001-01-01": {"a": [1]}, "9999-12-31": {"a": [1]}}
    assert list(ok(site.guest().post(PATH, days=days))["days"]) == ["0001-01-01"]


def test_past_the_size_limit_an_addition_is_refused_and_nothing_is_lost(site):
    me, marks = site.guest(), list(range(2**39, 2**39 + MOST_MARKS))
    answers = [me.post(PATH, achievements={f"a{n}": marks}) for n in range(32)]
    assert refusal(answers[-1]) == "too_large"
    assert 0.9 * MOST_BYTES < len(me.get(PATH).content) <= MOST_BYTES
    assert len(ok(me.get(PATH))["achievements"]) == sum(answer.is_success for answer in answers)
