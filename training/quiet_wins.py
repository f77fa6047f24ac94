"""`python -m training.quiet_wins`: positions for a benchmark, won only by a quiet move.

They come from new games of self-play. The puzzles' prover proves them, by trying every reply in
turn. It shares neither the deep network nor the search that the positions are to measure.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice, zip_longest

import numpy as np

from engine.network import shipped_network
from engine.position import Position
from engine.rules import Board, Game, GameOverError, Point
from engine.slices import finish
from engine.threats import OutOfWorkError, forced_replies
from puzzles.proving import Allowance, Prover
from training.arguments import natural
from training.compiling import Record
from training.network import bake_shipped
from training.selfplay import play_games

LONGEST = 7
_LONGEST_BY_THREATS = 12
_GLANCE_NODES, _THREAT_NODES, _QUIET_NODES = 300, 8000, 30_000
# By the small network: the value below which wins are rare, and how many first moves are tried.
_PROMISING = 0.7
_FIRST_MOVES = 8
_PLAYOUTS = 64


def _game_of(sample: Record) -> Game:
    """It has the sample's stones, though not in the order that they were played."""
    width = int(sample["size"]) + 1
    x, o = (np.flatnonzero(sample["stones"] == colour) - 1 for colour in (0, 1))
    cells = (int(cell) for cell in chain(*zip_longest(x, o)) if cell is not None)
    return Game.new(width - 1, [Point(cell % width, cell // width - 1) for cell in cells])


def _wins_by_threats(board: Board, length: int, nodes: int) -> bool:
    with suppress(OutOfWorkError):
        return bool(finish(Prover(board).shortest(length, 0, Allowance(nodes))))
    return False


def _is_quiet(position: Position, move: int) -> bool:
    position.push(move)
    is_quiet = forced_replies(position) is None
    position.pop()
    return is_quiet


def needs_quiet_move(board: Board) -> bool:
    """Whether a quiet move wins in time, threats alone do not, and no longer win by them shows."""
    prover, allowance = Prover(board), Allowance(_QUIET_NODES)
    policy, value = shipped_network()(prover.position)
    likeliest = (-policy).argsort()[:_FIRST_MOVES].tolist()
    quiet = [move for move in likeliest if _is_quiet(prover.position, move)]
    with suppress(OutOfWorkError):
        return (
            value > _PROMISING
            and not _wins_by_threats(board, _LONGEST_BY_THREATS, _GLANCE_NODES)
            and any(finish(prover.try_move(move, LONGEST, 1, allowance)) for move in quiet)
            and not _wins_by_threats(board, _LONGEST_BY_THREATS, _THREAT_NODES)
            and not finish(Prover(board).find(LONGEST, 0, Allowance(_QUIET_NODES)))
        )
    return False


def _turning_point(samples: Record) -> Game | None:
    """The position of the winner's last quiet move, if a short win by threats came of it."""
    later = None
    for game in map(_game_of, samples[samples["turn"] == samples[-1]["turn"]][::-1]):
        if later:
            position, side = Position(game.board), game.turn
            played = later.board.stones(side) - game.board.stones(side)
            if all(_is_quiet(position, position.cell(point)) for point in played):
                is_short = _wins_by_threats(later.board, LONGEST - 1, _GLANCE_NODES)
                return game if is_short else None
        later = game
    return None


def quiet_wins(first_seed: int) -> Iterator[Game]:
    net = bake_shipped()
    for seed in count(first_seed):
        samples = play_games(net, 1, _PLAYOUTS, seed)
        is_won = len(samples) and samples[-1]["value"] == 1
        # In another order, a five may be made before its ends are blocked.
        with suppress(GameOverError):
            game = _turning_point(samples) if is_won else None
            if game and needs_quiet_move(game.board):
                yield game


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.quiet_wins", description=__doc__)
    parser.add_argument("--count", type=natural, default=100, help="positions to find")
    parser.add_argument("--seed", type=natural, default=0, help="of the first game")
    options = parser.parse_args(arguments)
    for game in islice(quiet_wins(options.seed), options.count):
        print(game.size, *game.moves, flush=True)


if __name__ == "__main__":
    main()
