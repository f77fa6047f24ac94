"""`python -m puzzles.mining.crosscheck PROVER`: compare the puzzles with another prover's answers.

The prover is a Gomocup brain with one more command: `PROVE threats N`, stones as for `BOARD`, and
`DONE`. It answers `PROVED`, the first moves that it finds to win within N, and `INCOMPLETE` if it
ran out of work. It is taken to be right about each move that it lists, and to try only threats.
"""

import shlex
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from engine.gomocup.coordinates import read_point, write_point
from engine.position import Position
from engine.rules import Board, Point
from engine.threats import Solver, forced_replies
from puzzles.collection import SHIPPED, decode
from puzzles.puzzle import Puzzle
from puzzles.survey import LONGEST_PUNISHMENT

AGREES = "agrees"
NEEDS_QUIET = "has wins that need a quiet move, which the other prover does not try"
_SOLVER_WORK = 1_000_000


class Prove(Protocol):
    def __call__(self, board: Board, length: int) -> set[Point]: ...


class IncompleteError(Exception):
    pass


@contextmanager
def prover_program(command: list[str]) -> Iterator[Prove]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def ask(*lines: str) -> list[str]:
            assert process.stdin
            assert process.stdout
            print(*lines, sep="\n", file=process.stdin, flush=True)
            return process.stdout.readline().split()

        def prove(board: Board, length: int) -> set[Point]:
            ask(f"START {board.size}")
            stones = [
                f"{write_point(point, board.size)},{1 if point in board.stones(board.turn) else 2}"
                for point in board.x | board.o
            ]
            answer = ask(f"PROVE threats {length}", *stones, "DONE")
            if answer[:1] != ["PROVED"] or answer[-1] == "INCOMPLETE":
                raise IncompleteError
            return {read_point(word, board.size) for word in answer[1:]}

        yield prove


def compare(puzzle: Puzzle, prove: Prove) -> str:
    board, ours = puzzle.board, set(map(Point.parse, puzzle.wins))
    if puzzle.is_defence:
        position = Position(board)
        replies = map(position.point, forced_replies(position) or position.empty_cells())
        saves = {move for move in replies if not prove(board.play(move), LONGEST_PUNISHMENT)}
        return AGREES if saves == ours else "DISAGREES about the defences"
    if puzzle.length > 1 and prove(board, puzzle.length - 1):
        return "DISAGREES: has a shorter win"
    theirs = prove(board, puzzle.length)
    if theirs - ours:
        return "DISAGREES: has a win that is not listed"
    if any(_wins_by_threats(board, move, puzzle.length) for move in ours - theirs):
        return "DISAGREES: lists a win by threats that the other prover does not find"
    return NEEDS_QUIET if ours - theirs else AGREES


def _wins_by_threats(board: Board, move: Point, length: int) -> bool:
    """By the engine's solver, which tries the same kinds of move as the other prover."""
    position = Position(board.play(move))
    if (replies := forced_replies(position)) is None:
        return False
    for reply in replies:
        position.push(reply)
        if not Solver(position, threes=True).find(length - 1, _SOLVER_WORK):
            return False
        position.pop()
    return True


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m puzzles.mining.crosscheck", description=__doc__)
    parser.add_argument("prover", type=shlex.split, help="its command line, in quotes")
    parser.add_argument("--file", type=Path, default=SHIPPED, help="default: the shipped puzzles")
    options = parser.parse_args(arguments)
    counts: Counter[str] = Counter()
    with prover_program(options.prover) as prove:
        for puzzle in decode(options.file.read_bytes()).puzzles:
            try:
                finding = compare(puzzle, prove)
            except IncompleteError:
                finding = "got no whole answer"
            counts[finding] += 1
            if finding != AGREES:
                print(puzzle.id, finding, flush=True)
    for finding, count in counts.most_common():
        print(f"{count:6} {finding}")
    return int(any(finding not in (AGREES, NEEDS_QUIET) for finding in counts))


if __name__ == "__main__":
    sys.exit(main())
