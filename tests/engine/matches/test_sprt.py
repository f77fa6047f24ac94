from functools import cache
from math import log
from random import Random

import pytest

from engine.matches.sprt import Hypothesis, Sprt


def expected_score(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def test_the_bounds_are_walds():
    assert Sprt(0, 10, 0.05, 0.1).bounds == pytest.approx((log(0.1 / 0.95), log(0.9 / 0.05)))


def test_with_only_two_results_the_ratio_is_the_binomial_one():
    p0, p1 = expected_score(-10), expected_score(30)
    binomial = 30 * log(p1 / p0) + 20 * log((1 - p1) / (1 - p0))
    assert Sprt(-10, 30).llr([20, 0, 0, 0, 30]) == pytest.approx(binomial)


def test_in_a_long_match_the_ratio_nears_the_normal_one():
    pairs = [500, 2000, 5000, 2200, 560]
    count = sum(pairs)
    mean = sum(n * i / 4 for i, n in enumerate(pairs)) / count
    variance = sum(n * (i / 4 - mean) ** 2 for i, n in enumerate(pairs)) / count
    s0, s1 = expected_score(0), expected_score(5)
    normal = count * (s1 - s0) * (2 * mean - s0 - s1) / (2 * variance)
    assert Sprt(0, 5).llr(pairs) == pytest.approx(normal, rel=0.01)


@pytest.mark.parametrize("pairs", [[0] * 5, [0, 0, 0, 0, 2], [0, 0, 2, 0, 0], [0, 0, 0, 3, 0]])
def test_a_few_pairs_that_end_alike_decide_nothing(pairs):
    assert Sprt(0, 50).accepted(pairs) is None


# Simulated matches pass through the same scores again and again.
accepted = cache(Sprt.accepted)


def accepts(sprt, elo, rng, lopsided, drawn):
    """One match. `lopsided` of the openings are won by X, whoever has it."""
    win = (expected_score(elo) - lopsided / 2) / (1 - lopsided) - drawn / 2
    pairs = [0] * 5
    while not (hypothesis := accepted(sprt, tuple(pairs))):
        games = rng.choices([0, 1, 2], [1 - win - drawn, drawn, win], k=2)
        pairs[2 if rng.random() < lopsided else sum(games)] += 1
    return hypothesis


@pytest.mark.parametrize(("lopsided", "drawn"), [(0, 0), (0.4, 0.2)])
@pytest.mark.parametrize(
    ("elo", "wrong", "rate"), [(0, Hypothesis.H1, 0.05), (80, Hypothesis.H0, 0.2)]
)
def test_it_errs_about_as_often_as_it_was_asked_to(elo, wrong, rate, lopsided, drawn):
    sprt, rng, matches = Sprt(0, 80, alpha=0.05, beta=0.2), Random(1), 400
    errors = sum(accepts(sprt, elo, rng, lopsided, drawn) is wrong for _ in range(matches))
    # A match overshoots its bound, which makes errors a little rarer than asked for.
    assert 0.4 * rate <= errors / matches <= 1.3 * rate


@pytest.mark.parametrize(
    "arguments", [(5, 5), (0, float("nan")), (0, 5000), (0, 5, 0), (0, 5, 0.05, 0.5)]
)
def test_senseless_settings_are_refused(arguments):
    with pytest.raises(ValueError, match="must be"):
        Sprt(*arguments)
