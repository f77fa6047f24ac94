"""The worker's side: it thinks about one request at a time, and drops it for a newer one."""

import asyncio
from random import Random
from time import monotonic

import msgspec

from engine.assessing import assess
from engine.bench import run_bench
from engine.hints import find_hint
from engine.levels import LEVELS, choose_move
from engine.rules import Game
from engine.slices import Thought, finish
from puzzles.judging import MOST_WORK, answer, judge
from puzzles.survey import glance, survey
from web.py.computer.requests import (
    AssessRequest,
    BenchRequest,
    HintRequest,
    JudgeRequest,
    MoveRequest,
    Request,
    SolveRequest,
    SurveyRequest,
)

# A busy worker reads no messages, so it pauses this often.
_SLICE_SECONDS = 0.03
_GLANCE_WORK = 8_000


class EngineWorker:
    def __init__(self) -> None:
        self._rng = Random()
        self._decoder = msgspec.json.Decoder(Request)
        self._thought: Thought[object] | None = None
        # Builds the tables now, so that the first move does not wait for them.
        finish(choose_move(Game.new(moves=["h8"]).board, max(LEVELS), self._rng, seconds=0))

    async def ask(self, request: str) -> str:
        """The answer as JSON, or an empty string if the request was dropped."""
        thought = self._thought = self._start(self._decoder.decode(request))
        while self._thought is thought:
            pause = monotonic() + _SLICE_SECONDS
            try:
                while monotonic() < pause:
                    next(thought)
            except StopIteration as stop:
                return msgspec.json.encode(stop.value).decode()
            await asyncio.sleep(0)
        return ""

    def cancel(self) -> None:
        self._thought = None

    def _start(self, request: Request) -> Thought[object]:
        match request:
            case MoveRequest(board, level):
                return choose_move(board, level, self._rng)
            case HintRequest(board):
                return find_hint(board)
            case AssessRequest(board, deep):
                return assess(board, deep=deep)
            case JudgeRequest(board, move, length, listed):
                return judge(board, move, length, listed=listed)
            case SolveRequest(board, length, first):
                return answer(board, length, first)
            case SurveyRequest(board, whole):
                return survey(board, MOST_WORK) if whole else glance(board, _GLANCE_WORK)
            case BenchRequest():
                return _bench()


def _bench() -> Thought[object]:
    yield
    return run_bench()
