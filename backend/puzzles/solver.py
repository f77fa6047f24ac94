"""The solver's work, queued for other processes: a thread would hold up every game's moves."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import anyio
from anyio import to_process

from backend.errors import RefusedError
from backend.puzzles import solver_limits
from backend.puzzles.solver_limits import OverLimitError
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import SOLVER_SECONDS
from engine.rules import Board, InvalidPointError, Point
from puzzles.puzzle import Puzzle
from puzzles.survey import Flaw

T = TypeVar("T")

_RETRY_AFTER = 10
_FLAWS = {
    Flaw.ALREADY_OVER: ErrorCode.ALREADY_OVER,
    Flaw.NO_WIN: ErrorCode.NO_FORCED_WIN,
    Flaw.TOO_DEEP: ErrorCode.TOO_DEEP,
}


class Queue:
    """Does one piece of work at a time. Each of its `places` is for a different person."""

    def __init__(
        self,
        places: int,
        processor_seconds: float = solver_limits.PROCESSOR_SECONDS,
        patience: float = SOLVER_SECONDS,
    ) -> None:
        self._places, self._seconds, self._patience = places, processor_seconds, patience
        self._people: set[str] = set()
        self._turn = anyio.CapacityLimiter(1)

    async def run(self, person: str, work: Callable[..., T], *args: object) -> T:
        busy = RefusedError(ErrorCode.SOLVER_BUSY, _RETRY_AFTER)
        if person in self._people or len(self._people) >= self._places:
            raise busy
        self._people.add(person)
        try:
            # Cancelling kills the process.
            with anyio.move_on_after(self._patience):
                return await to_process.run_sync(
                    solver_limits.confined,
                    self._seconds,
                    work,
                    *args,
                    cancellable=True,
                    limiter=self._turn,
                )
            raise busy
        except OverLimitError:
            raise RefusedError(ErrorCode.TOO_DEEP) from None
        finally:
            self._people.remove(person)


# Apart, so that a quick check never waits behind a long proof.
_PROOFS, _CHECKS = Queue(places=10), Queue(places=100)


async def prove(person: str, board: Board) -> Puzzle:
    made = await _PROOFS.run(person, solver_limits.prove, board)
    if isinstance(made, Flaw):
        raise RefusedError(_FLAWS[made])
    return made


async def is_solved(person: str, puzzle: Puzzle, moves: Sequence[str]) -> bool:
    try:
        points = list(map(Point.parse, moves))
    except InvalidPointError:
        raise RefusedError(ErrorCode.BAD_POINT) from None
    return bool(points) and await _CHECKS.run(person, solver_limits.check, puzzle, points)
