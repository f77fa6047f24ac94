"""The match that decides whether new weights ship. The real engine plays it, under the referee."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from random import Random

from engine.matches.elo import Score
from engine.matches.referee import Mover, play_match, score
from engine.network import Network
from engine.position import Position
from engine.rules import Game
from engine.thinking import Effort, finish, think
from engine.weights import decode

PASS_MARK = 0.55
_SIZES = (15, 15, 15, 20)
_TRIES = 6


@dataclass(frozen=True)
class Contender:
    weights: bytes
    playouts: int

    @contextmanager
    def seat(self, opening: Game) -> Iterator[Mover]:
        network, rng = Network(decode(self.weights)), Random(str(opening.moves))
        effort = Effort(self.playouts, solver_nodes=self.playouts)
        yield lambda game: finish(think(game.board, effort, inf, rng, network=network))


def level_opening(size: int, network: Network, rng: Random) -> Game:
    """Of several scatterings of a few stones, the one that the network finds most even."""
    start = Game.new(size)
    near = [start.board.centre.step((col, row)) for col in range(-4, 5) for row in range(-4, 5)]
    stones = rng.randint(3, 6)
    tries = [Game.new(size, rng.sample(near, stones)) for _ in range(_TRIES)]
    return min(tries, key=lambda game: abs(network(Position(game.board)).value))


def challenge(new: bytes, old: bytes, pairs: int, playouts: int, seed: int, jobs: int) -> Score:
    """The score of the new weights, with each colour in so many openings."""
    network, rng = Network(decode(old)), Random(seed)
    openings = [level_opening(_SIZES[i % len(_SIZES)], network, rng) for i in range(pairs)]
    return score(play_match(Contender(new, playouts), Contender(old, playouts), openings, jobs))
