"""Players for the referee that are limited by work alone, so that a match is the same anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from random import Random

from engine.deep import weights as deep_weights
from engine.deep.network import DeepNetwork
from engine.instinct import Instinct
from engine.matches.referee import Mover
from engine.network import Judge, Network
from engine.novice import Novice
from engine.position import Position
from engine.rules import Game, Point
from engine.slices import finish
from engine.thinking import Effort, Memory, think
from engine.weights import decode

# What the top level gets through in its time on 15x15, in Pyodide: see docs/figures.md.
BROWSER_PLAYOUTS = 1800


@lru_cache(maxsize=2)
def network_from(weights: bytes) -> Judge:
    """From a file of either version."""
    if deep_weights.is_deep(weights):
        return DeepNetwork(*deep_weights.decode(weights))
    return Network(decode(weights))


@dataclass(frozen=True)
class Contender:
    style: Novice | Instinct | Effort
    weights: bytes | None = None
    """By default, those that ship."""
    remembers: bool = False
    seed: str = ""
    """Makes games from one opening differ."""

    @contextmanager
    def seat(self, opening: Game) -> Iterator[Mover]:
        style, rng = self.style, Random(f"{self.style} {opening.moves}{self.seed}")
        network = network_from(self.weights) if self.weights else None
        memory = Memory() if self.remembers else None

        def move(game: Game) -> Point:
            if isinstance(style, Novice):
                return style.choose(game.board, rng)
            if isinstance(style, Instinct):
                return style.choose(game.board, rng, network)
            return finish(think(game.board, style, inf, rng, memory, network))

        yield move


class Beginner:
    """Takes a win, blocks a five, and otherwise extends its longest line."""

    @contextmanager
    def seat(self, opening: Game) -> Iterator[Mover]:
        rng = Random(str(opening.moves))

        def move(game: Game) -> Point:
            board, position = game.board, Position(game.board)
            if urgent := position.wins(position.turn) or position.wins(1 - position.turn):
                return position.point(rng.choice(position.cells(urgent)))

            def length(point: Point) -> float:
                runs = board.play(point).runs_through(point)
                return max(len(run.points) for run in runs) + rng.random()

            return max(board.empty_points(), key=length)

        yield move
