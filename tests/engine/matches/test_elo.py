from math import isfinite
from random import Random

import pytest

from engine.matches.elo import Score


def test_three_points_in_four_are_191_elo():
    assert Score(25, 10, 5).elo == pytest.approx(190.85, abs=0.01)
    assert Score(5, 10, 25).elo == pytest.approx(-190.85, abs=0.01)


def test_the_margin_halves_with_four_times_the_games():
    assert Score(200, 0, 200).margin == pytest.approx(34, abs=0.1)
    assert Score(800, 0, 800).margin == pytest.approx(17, abs=0.1)


def test_draws_narrow_the_margin_but_never_close_it():
    assert 0 < Score(0, 40, 0).margin < Score(10, 20, 10).margin < Score(20, 0, 20).margin


@pytest.mark.parametrize("games", [1, 2, 40, 1000])
def test_a_clean_sweep_is_finite_and_beats_any_other_score(games):
    sweep, swept = Score(games, 0, 0), Score(0, 0, games)
    assert isfinite(sweep.elo + sweep.margin)
    assert sweep.elo > Score(games - 1, 1, 0).elo
    assert (swept.elo, swept.margin) == pytest.approx((-sweep.elo, sweep.margin))


def test_two_wins_prove_nothing_and_forty_do():
    assert Score(2, 0, 0).margin > Score(2, 0, 0).elo
    assert Score(40, 0, 0).margin < Score(40, 0, 0).elo


def test_the_margin_holds_the_truth_nineteen_times_in_twenty():
    rng, truth = Random(1), Score(6, 2, 2).elo
    matches = [rng.choices("wdl", (6, 2, 2), k=80) for _ in range(2000)]
    scores = [Score(*map(match.count, "wdl")) for match in matches]
    held = sum(abs(score.elo - truth) <= score.margin for score in scores)
    assert held / len(scores) == pytest.approx(0.95, abs=0.02)


def test_a_score_prints_on_one_line():
    assert str(Score(25, 10, 5)) == "+25 =10 -5, 75.0%, Elo +191 +/- 100"
