"""`python -m training.balancing`: find the balanced openings. Repeat the command to resume it."""

from argparse import ArgumentParser
from hashlib import sha256
from itertools import islice
from math import ceil
from pathlib import Path

from engine import weights
from engine.deep import weights as deep_weights
from engine.openings.balanced import SHIPPED, encode
from engine.rules import SIZES
from training.arguments import count, natural
from training.balancing.finding import Finder
from training.checkpoint import write_whole

# By the number of stones, in percent. Few short ones are level, and any that lack go to the next.
_SHARES = {3: 10, 4: 12, 6: 28, 5: 50}
# Fewer openings leave any play on the small board.
_PORTIONS = {10: 0.25, 15: 1, 20: 1}


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m training.balancing", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--count", type=count, default=500, help="a quarter of it for 10x10")
    parser.add_argument("--seed", type=natural, default=1)
    parser.add_argument("--folder", type=Path, default=Path(".cache/balancing"), help="for work")
    parser.add_argument("--file", type=Path, default=SHIPPED, help="default: the shipped openings")
    options = parser.parse_args(arguments)
    if options.file == SHIPPED and set(options.sizes) != set(SIZES):
        parser.error("the shipped openings need every size, so --sizes needs --file")
    if not options.file.parent.is_dir():
        parser.error(f"there is no folder {options.file.parent}")

    options.folder.mkdir(parents=True, exist_ok=True)
    networks = weights.SHIPPED.read_bytes() + deep_weights.SHIPPED.read_bytes()
    network = sha256(networks).hexdigest()[:8]
    finder, found = Finder(options.folder / f"journal-{network}.jsonl", options.seed), []
    for size in sorted(set(options.sizes)):
        lacking = 0
        for stones, share in _SHARES.items():
            wanted = ceil(options.count * _PORTIONS[size] * share / 100) + lacking
            games = list(islice(finder.openings(size, stones, wanted), wanted))
            lacking = wanted - len(games)
            found += [(size, game.moves) for game in games]
            print(f"{size}x{size}, {stones} stones: {len(games)} of {wanted}", flush=True)
    write_whole(options.file, encode(found).encode())


if __name__ == "__main__":
    main()
