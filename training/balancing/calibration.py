"""`python -m training.balancing.calibration`: does the search's value predict how games end?"""

from argparse import ArgumentParser
from collections import defaultdict
from itertools import islice
from statistics import fmean

from engine.matches.elo import Score
from training.arguments import count, natural
from training.balancing.candidates import candidates, first_impression
from training.balancing.finding import CRITERIA, PLAYOUTS
from training.balancing.trials import Trials

_SIZES = (15, 20)
_STONES = (5, 6)
_GAMES = 2
_BANDS_IN_ONE = 4
# Most candidates are far from level, and would crowd out those that matter.
_FIRST_SIGHT = 0.4


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.balancing.calibration", description=__doc__)
    parser.add_argument("--count", type=count, default=100, help="for each size and side to move")
    parser.add_argument("--seed", type=natural, default=2)
    options = parser.parse_args(arguments)

    trials = Trials()
    bands: dict[int, list[tuple[float, Score]]] = defaultdict(list)
    for size in _SIZES:
        for stones in _STONES:
            games = candidates(size, stones, options.seed, tries=1000 * options.count)
            close = (game for game in games if abs(first_impression(game)) < _FIRST_SIGHT)
            for game in islice(close, options.count):
                value = trials.value(game, PLAYOUTS)
                score = trials.score(game, _GAMES, CRITERIA[size].playouts, str(game.moves))
                bands[round(value * _BANDS_IN_ONE)].append((value, score))
    for _, results in sorted(bands.items()):
        value = fmean(value for value, _ in results)
        total = sum((score for _, score in results), Score(0, 0, 0))
        print(f"Value {value:+.2f} predicts {(1 + value) / 2:.1%} for X. Played: {total}")


if __name__ == "__main__":
    main()
