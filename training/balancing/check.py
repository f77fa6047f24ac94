"""`python -m training.balancing.check`: a level plays itself from dealt openings."""

from argparse import ArgumentParser
from collections import defaultdict
from itertools import cycle, islice
from random import Random

from engine.levels import FULL_STRENGTH, LEVELS
from engine.matches.elo import Score
from engine.matches.referee import play_game, score
from engine.openings.balanced import deal
from engine.rules import SIZES, Game, Side
from training.arguments import count, natural
from training.players import Contender


def main(arguments: list[str] | None = None) -> None:
    levels = [level for level in LEVELS if LEVELS[level] is not FULL_STRENGTH]
    parser = ArgumentParser(prog="python -m training.balancing.check", description=__doc__)
    parser.add_argument("--games", type=count, default=400, help="shared among the sizes")
    parser.add_argument("--sizes", type=int, nargs="+", choices=SIZES, default=[15, 20])
    parser.add_argument("--level", type=int, choices=levels, default=10)
    parser.add_argument("--seed", type=natural, default=1)
    parser.add_argument("--free", action="store_true", help="start from the empty board instead")
    options = parser.parse_args(arguments)

    rng = Random(f"check {options.seed}")
    scores: dict[str, Score] = defaultdict(lambda: Score(0, 0, 0))
    for size in islice(cycle(options.sizes), options.games):
        opening = Game.new(size, () if options.free else deal(size, rng))
        x, o = (Contender(LEVELS[options.level], seed=str(rng.random())) for _ in Side)
        played = play_game(x, o, opening, Side.X)
        if played.fault:
            parser.exit(1, f"a game was forfeited: {played.fault}\n")
        of_x, winner = score([played]), played.outcome.winner
        result = f"{winner.name} wins" if winner else "draw"
        print(size, *opening.moves, f"- {len(played.game.moves)} stones, {result}", flush=True)
        for name in (f"{size}x{size}", "All"):
            scores[f"{name}, X"] += of_x
            scores[f"{name}, side to move"] += of_x if opening.turn is Side.X else of_x.opponents
    for name, total in sorted(scores.items()):
        print(f"{name}: {total}")


if __name__ == "__main__":
    main()
