"""`python -m training`: play, learn, export, and ship the weights if they win their match."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

import numpy as np

from engine import weights as small_weights
from engine.deep.weights import SHIPPED, encode
from engine.weights import WeightsError
from training.arguments import count, natural, rate
from training.checkpoint import COMMITTED, Checkpoint, SmallCheckpointError, write_whole
from training.gate import PASS_MARK, challenge
from training.learning import first_weights
from training.network import SIZES
from training.players import network_from
from training.rounds import Plan, play_round


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    for name, kind, default, meaning in (
        ("rounds", natural, 10, "rounds beyond the checkpoint, with those already in the folder"),
        ("games", count, 1500, "games in a round"),
        ("playouts", count, 128, "playouts for a move of self-play"),
        ("window", count, 20, "rounds of games to learn from"),
        ("steps", count, 400, "steps of learning in a round"),
        ("batch", count, 1024, "positions in a step"),
        ("rate", rate, 0.003, "the highest learning rate of a round"),
        ("seed", natural, 1, "for everything random"),
        ("jobs", count, 2, "cores to use"),
        ("pairs", count, 100, "openings in the match, each played with both colours"),
        ("match-playouts", count, 200, "playouts for a move of the match"),
        ("folder", Path, Path(".cache/training"), "for games and progress"),
        ("checkpoint", Path, COMMITTED, "to start from; if there is none, start from nothing"),
        ("weights", Path, SHIPPED, "to beat and replace; if there are none, no match is played"),
    ):
        parser.add_argument(
            f"--{name}", type=kind, default=default, help=f"{meaning} (%(default)s)"
        )
    return parser


def _read(path: Path) -> Checkpoint:
    try:
        return Checkpoint.read(path)
    except SmallCheckpointError as error:
        print(f"{error}, so the deep network's own stands in for it.")
        return Checkpoint.read(COMMITTED)


def _train(options: Namespace) -> Checkpoint:
    plan = Plan(**{field.name: getattr(options, field.name) for field in fields(Plan)})
    if options.checkpoint.exists():
        reached = _read(options.checkpoint)
    else:
        reached = Checkpoint(first_weights(np.random.default_rng(plan.seed)))
    last_round = reached.rounds + options.rounds
    options.folder.mkdir(parents=True, exist_ok=True)
    progress = options.folder / "checkpoint.npz"
    if progress.exists():
        reached = max(reached, _read(progress), key=lambda saved: saved.rounds)
    while reached.rounds < last_round:
        reached, loss = play_round(reached, plan, options.folder)
        reached.write(progress)
        print(
            f"Round {reached.rounds} of {last_round}: {reached.games} games so far, "
            f"policy loss {loss.policy:.3f}, value loss {loss.value:.3f}",
            flush=True,
        )
    return reached


def _run(options: Namespace) -> None:
    # Levels 7 to 11 keep the small network.
    if options.weights.resolve() == small_weights.SHIPPED.resolve():
        options.weights = SHIPPED
    old = options.weights.read_bytes() if options.weights.exists() else None
    if old is not None:
        network_from(old)  # Better to refuse a damaged file now than after an hour.
    reached = _train(options)
    new = encode(SIZES, reached.weights)
    network_from(new)
    write_whole(options.folder / "weights.bin", new)
    if old is not None:
        result = challenge(
            new, old, options.pairs, options.match_playouts, options.seed, options.jobs
        )
        print(f"Against the old weights: {result}")
        if result.share < PASS_MARK:
            print(f"That is under {PASS_MARK:.0%}, so they stay. Raise --rounds to go on.")
            return
    write_whole(options.weights, new)
    reached.write(options.checkpoint)
    print(f"Wrote {options.weights} and {options.checkpoint}")


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _run(options)
    except (OSError, WeightsError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last whole round.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
