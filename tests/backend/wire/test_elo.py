import pytest

from backend.wire.elo import Rating


@pytest.mark.parametrize(
    ("points", "games", "gain"),
    [(1500, 0, 20), (1500, 29, 20), (1500, 30, 10), (2399, 30, 10), (2400, 30, 5), (2400, 29, 20)],
)
def test_k_falls_with_experience_and_at_the_top(points, games, gain):
    assert Rating(points, games).after(1, Rating(points)) == Rating(points + gain, games + 1)


@pytest.mark.parametrize(("scored", "points"), [(1, 1536), (0.5, 1516), (0, 1496)])
def test_400_points_is_ten_to_one(scored, points):
    assert Rating().after(scored, Rating(1900)).points == points
