"""A round of training: play games, learn from the latest of them, and save what was reached."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from engine.network import view_units
from training.checkpoint import Checkpoint, write_whole
from training.compiling import Record
from training.learning import Loss, fit, gradient_of
from training.network import bake
from training.selfplay import play_games

# Each batch of games has its own seed, so the number of threads does not change the result.
_BATCH_OF_GAMES = 20
_LOSS_SAMPLES = 10_000


@dataclass(frozen=True)
class Plan:
    games: int
    playouts: int
    window: int
    """How many rounds of games to learn from."""
    steps: int
    batch: int
    rate: float
    seed: int
    jobs: int


def play_round(start: Checkpoint, plan: Plan, folder: Path) -> tuple[Checkpoint, Loss]:
    """The next checkpoint, and the loss on the round's games before it learned from them."""
    number = start.rounds + 1
    paths = [folder / f"samples-{n}.npy" for n in range(number, max(number - plan.window, 0), -1)]
    if not paths[0].exists():
        file = BytesIO()
        np.save(file, _play(start, plan))
        write_whole(paths[0], file.getvalue())
    rounds = [np.load(path) for path in paths if path.exists()]
    _, loss = gradient_of(start.weights, rounds[0][:_LOSS_SAMPLES])
    rng = np.random.default_rng([plan.seed, number])
    weights = fit(start.weights, np.concatenate(rounds), plan.steps, plan.batch, plan.rate, rng)
    return Checkpoint(weights, number, start.games + plan.games), loss


def _play(start: Checkpoint, plan: Plan) -> Record:
    net = bake(start.weights, view_units(start.weights))

    def play(first: int) -> Record:
        seed = np.random.default_rng([plan.seed, start.rounds, first, 1]).integers(2**31)
        return play_games(net, min(_BATCH_OF_GAMES, plan.games - first), plan.playouts, int(seed))

    with ThreadPoolExecutor(plan.jobs) as pool:
        return np.concatenate(list(pool.map(play, range(0, plan.games, _BATCH_OF_GAMES))))
