"""`python -m puzzles.mining.quiet_wins`: positions for a benchmark, won only by a quiet move.

They are proved by the puzzles' prover, which tries every move in turn. So they are not chosen for
being easy for the engine's search, which they are to measure.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from random import Random

from engine.instinct import Instinct
from engine.rules import Board, Game
from engine.slices import finish
from engine.threats import OutOfWorkError
from puzzles.proving import Allowance, Prover

LONGEST = 7
_LONGEST_BY_THREATS = 12
_THREAT_NODES = 10_000
_QUIET_NODES = 100_000
_SIZES = (15, 20)
_MOST_STONES = 80
_PLAYER = Instinct(whim=0.3)


def _play(rng: Random) -> Game:
    game = Game.new(rng.choice(_SIZES))
    centre = game.board.centre
    near = [centre.step((col, row)) for col in range(-3, 4) for row in range(-3, 4)]
    game = Game.new(game.size, rng.sample(near, 3))
    while not game.outcome and len(game.moves) < _MOST_STONES:
        game = game.play(_PLAYER.choose(game.board, rng))
    return game


def _wins(board: Board, length: int, quiet: int, nodes: int) -> bool:
    with suppress(OutOfWorkError):
        return bool(finish(Prover(board).shortest(length, quiet, Allowance(nodes))))
    return False


def quiet_win(seed: int) -> Game | None:
    """A game's last position in which the winner has no win by threats, if it is won even so."""
    game = _play(Random(seed))
    for ply in range(len(game.moves) - 1 if game.outcome else 0, 0, -2):
        board = game.until(ply).board
        if not _wins(board, _LONGEST_BY_THREATS, 0, _THREAT_NODES):
            return game.until(ply) if _wins(board, LONGEST, 1, _QUIET_NODES) else None
    return None


def quiet_wins(first_seed: int) -> Iterator[Game]:
    return filter(None, map(quiet_win, count(first_seed)))


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m puzzles.mining.quiet_wins", description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="positions to find")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options = parser.parse_args(arguments)
    for game in islice(quiet_wins(options.seed), max(options.count, 0)):
        print(game.size, *game.moves, flush=True)


if __name__ == "__main__":
    main()
