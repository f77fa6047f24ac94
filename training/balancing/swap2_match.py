"""`python -m training.balancing.swap2_match`: what a level gains by its part in Swap2.

Equal players play on from where the sides are taken, so the score is the opening's doing alone.
"""

from argparse import ArgumentParser
from math import inf
from random import Random

from engine.levels import LEVELS
from engine.matches.elo import Score
from engine.openings.balanced import Moves
from engine.openings.swap2 import Choice, Step, Swap2
from engine.openings.swap2_player import next_act, points_in_contact
from engine.rules import DEFAULT_SIZE, SIZES, Game, Side
from engine.slices import finish
from training.arguments import count, natural
from training.balancing.finding import CRITERIA
from training.balancing.trials import Trials

_GAMES = 2


def negotiate(size: int, opener: int | None, other: int | None, rng: Random) -> tuple[Game, Swap2]:
    """Each player is a level, or None for one that acts at random."""
    game, swap2 = Game.new(size), Swap2()
    while swap2.step(ply := len(game.moves)) is not Step.PLAY:
        if level := opener if swap2.opener_acts(ply) else other:
            act = finish(next_act(size, game.moves, swap2, level, rng, inf))
        else:
            act = _random_act(game, swap2, rng)
        if isinstance(act, Choice):
            swap2 = swap2.after(act, ply)
        else:
            game = Game.new(size, game.moves + act)
    return game, swap2


def _random_act(game: Game, swap2: Swap2, rng: Random) -> Moves | Choice:
    if offered := swap2.offered(len(game.moves)):
        return rng.choice(offered)
    return (rng.choice(points_in_contact(game.board) or [game.board.centre]),)


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.balancing.swap2_match", description=__doc__)
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=[1, 10])
    parser.add_argument("--size", type=int, choices=SIZES, default=DEFAULT_SIZE)
    parser.add_argument("--count", type=count, default=100, help="openings for each pairing")
    parser.add_argument("--seed", type=natural, default=1)
    options = parser.parse_args(arguments)

    trials, rng, playouts = Trials(), Random(options.seed), CRITERIA[options.size].playouts
    for level in options.levels:
        for name, opener, other in (
            ("answers a random opener", None, level),
            ("opens against a random chooser", level, None),
            ("opens against itself", level, level),
        ):
            total = Score(0, 0, 0)
            for _ in range(options.count):
                game, swap2 = negotiate(options.size, opener, other, rng)
                of_x = trials.score(game, _GAMES, playouts, str(rng.random()))
                has_x = (swap2.opener_side is Side.X) == bool(opener)
                total += of_x if has_x else of_x.opponents
            print(f"Level {level} {name}: {total}", flush=True)


if __name__ == "__main__":
    main()
