"""Openings for matches, made from a seed."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from engine.network import shipped_network
from engine.position import Position
from engine.rules import Game

_TRIES = 6


def level_openings(sizes: Sequence[int], count: int, seed: int) -> list[Game]:
    """So many openings, with the board sizes taken in turn."""
    rng = Random(seed)
    return [_level_opening(size, rng) for size in islice(cycle(sizes), count)]


def _level_opening(size: int, rng: Random) -> Game:
    """Of several scatterings of a few stones, the one that the network finds most even."""
    centre = Game.new(size).board.centre
    near = [centre.step((col, row)) for col in range(-4, 5) for row in range(-4, 5)]
    stones = rng.randint(3, 6)
    tries = [Game.new(size, rng.sample(near, stones)) for _ in range(_TRIES)]
    return min(tries, key=lambda game: abs(shipped_network()(Position(game.board)).value))
