"""`caro puzzles export`: a JSON line for each shipped puzzle."""

import argparse

import msgspec

from puzzles.collection import shipped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["export"])


def run(_args: argparse.Namespace) -> int:
    for puzzle in shipped().puzzles:
        print(msgspec.json.encode(puzzle).decode())
    return 0
