"""Names that no two people share. Each test draws the same ones on every run."""

from random import Random

_draws = Random()


def seed_names(test_id):
    _draws.seed(test_id)


def unique(name="guest"):
    return f"{name} {_draws.randbytes(4).hex()}"
