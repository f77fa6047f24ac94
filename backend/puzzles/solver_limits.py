"""What runs in a solver's process, and the limits that the process puts on itself."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import TypeVar

from engine.rules import Board, Point
from engine.slices import finish
from puzzles.judging import is_solution
from puzzles.puzzle import Puzzle
from puzzles.survey import Flaw

T = TypeVar("T")

# The deepest puzzles take about 15 s.
PROCESSOR_SECONDS = 45
MEMORY_BYTES = 512 << 20
NICENESS = 10


class OverLimitError(Exception):
    pass


def prove(board: Board) -> Puzzle | Flaw:
    # Imported here, so that the server's own process never loads NumPy.
    from puzzles.making import make_puzzle

    return make_puzzle(board)


def check(puzzle: Puzzle, moves: list[Point]) -> bool:
    return finish(is_solution(puzzle, moves))


def confined(seconds: float, work: Callable[..., T], *args: object) -> T:
    _confine()
    try:
        with _processor_time(seconds):
            return work(*args)
    except MemoryError:
        raise OverLimitError from None


@cache
def _confine() -> None:
    # Or NumPy starts a thread for each core, each with buffers that count against the limit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import_module("puzzles.making")
    if sys.platform != "win32":
        import resource

        # The operator's own limit may be lower already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        os.nice(NICENESS)


@contextmanager
def _processor_time(seconds: float) -> Iterator[None]:
    """Not time on the clock, so that a busy machine refuses no puzzle that an idle one takes."""
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        raise OverLimitError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
