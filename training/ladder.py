"""`python -m training.ladder`: play each level against the one below, and add up the ratings."""

from argparse import ArgumentParser
from dataclasses import replace

from engine.levels import FULL_STRENGTH, LEVELS
from engine.matches.referee import Player, play_match, score
from engine.rules import DEFAULT_SIZE
from training.arguments import count
from training.openings import level_openings
from training.players import BROWSER_PLAYOUTS, Beginner, Contender

BEGINNER_RATING = 400


def player(level: int, top_playouts: int) -> Player:
    """Level 0 is the beginner."""
    if not level:
        return Beginner()
    if LEVELS[level] is FULL_STRENGTH:
        return Contender(replace(FULL_STRENGTH, playouts=top_playouts), remembers=True)
    return Contender(LEVELS[level])


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.ladder", description=__doc__)
    parser.add_argument("levels", nargs="*", type=count, default=list(LEVELS))
    parser.add_argument("--pairs", type=count, default=100, help="openings for each step")
    parser.add_argument("--playouts", type=count, default=BROWSER_PLAYOUTS, help="of the top level")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=count, default=1)
    options = parser.parse_args(arguments)
    if not set(options.levels) <= set(LEVELS):
        parser.error(f"the levels run from 1 to {max(LEVELS)}")

    ratings = {0: float(BEGINNER_RATING)}
    openings = level_openings([DEFAULT_SIZE], options.pairs, options.seed)
    for level in options.levels:
        upper, lower = (player(n, options.playouts) for n in (level, level - 1))
        result = score(play_match(upper, lower, openings, options.jobs))
        line = f"Level {level} against {level - 1 or 'the beginner'}: {result}"
        if level - 1 in ratings:
            ratings[level] = ratings[level - 1] + result.elo
            line += f", rating {ratings[level]:.0f}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
