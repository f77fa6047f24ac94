"""`python -m puzzles.mining`: add puzzles until every shelf is full. A stopped run resumes."""

import sys
from argparse import ArgumentParser
from pathlib import Path

import msgspec

from puzzles.collection import SHIPPED, Collection, decode, encode
from puzzles.mining.calendar import choose_days
from puzzles.mining.digging import dig
from puzzles.mining.shelves import Stock

_GAMES_BETWEEN_SAVES = 100


def mine(file: Path, scale: float, most_games: int) -> Collection:
    collection = decode(file.read_bytes()) if file.exists() else Collection()
    puzzles, games = dict(collection.by_id), collection.games
    stock, last_game = Stock(collection.puzzles, scale), games + most_games
    while stock.wanted and games < last_game:
        puzzle = dig(games, stock)
        if puzzle and puzzle.id not in puzzles and stock.add(puzzle):
            puzzles[puzzle.id] = puzzle
        games += 1
        if not stock.wanted or games == last_game or not games % _GAMES_BETWEEN_SAVES:
            found = tuple(puzzles.values())
            days = collection.days or (() if stock.wanted else choose_days(found))
            collection = Collection(games=games, days=days, puzzles=found)
            draft = file.with_suffix(".part")
            draft.write_bytes(encode(collection))
            draft.replace(file)
            print(f"{games} games, {len(puzzles)} puzzles, {stock.wanted} to go", flush=True)
    return collection


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m puzzles.mining", description=__doc__)
    parser.add_argument("--file", type=Path, default=SHIPPED, help="default: the shipped puzzles")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each shelf's count")
    parser.add_argument("--games", type=int, default=100_000, help="the most to play in this run")
    options = parser.parse_args(arguments)
    if not 0 < options.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    try:
        mine(options.file, options.scale, options.games)
    except (OSError, msgspec.DecodeError) as error:
        print(f"error: {options.file}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
