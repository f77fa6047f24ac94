"""`python -m training.spar`: the top level, at a fixed amount of work, against a Gomocup brain."""

import shlex
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from engine.gomocup.client import Program
from engine.instinct import Instinct
from engine.levels import FULL_STRENGTH
from engine.matches.openings import OpeningsError, read_openings
from engine.matches.referee import play_match, score
from engine.rules import DEFAULT_SIZE, SIZES
from training.arguments import count, natural
from training.players import BROWSER_PLAYOUTS, Contender

# The opponent is expected to limit its work too, so a busy machine must not forfeit its games.
_GRACE_SECONDS = 60.0


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.spar", description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("opponent", type=shlex.split, help="its command line, in quotes")
    parser.add_argument("--size", type=int, choices=SIZES, default=DEFAULT_SIZE)
    parser.add_argument("--pairs", type=count, default=40, help="openings, from the first")
    parser.add_argument(
        "--playouts", type=natural, default=BROWSER_PLAYOUTS, help="0 plays the policy alone"
    )
    parser.add_argument("--jobs", type=count, default=1)
    options = parser.parse_args(arguments)
    try:
        openings = read_openings(options.openings.read_bytes())
    except (OSError, OpeningsError) as error:
        parser.error(f"{options.openings}: {error}")
    openings = [game for game in openings if game.size == options.size][: options.pairs]
    if not openings:
        parser.error(f"{options.openings} has no openings of size {options.size}")

    effort = replace(FULL_STRENGTH, playouts=options.playouts)
    ours = Contender(effort if options.playouts else Instinct(whim=0), remembers=True)
    theirs = Program(tuple(options.opponent), grace=_GRACE_SECONDS)
    games = []
    for played in play_match(ours, theirs, openings, options.jobs):
        games.append(played)
        result = f"we are {played.first_side.value}, result {played.outcome.value}"
        print(f"{result} ({played.fault or played.ending.value}):", *played.game.moves, flush=True)
    print(score(games))


if __name__ == "__main__":
    main()
