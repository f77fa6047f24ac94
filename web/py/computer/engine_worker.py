"""The worker's side: it thinks about one request at a time, and drops it for a newer one."""

import asyncio
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from random import Random
from time import monotonic

import msgspec

from engine.levels import LEVELS, choose_move
from engine.rules import Game
from engine.slices import Thought, finish
from web.py.computer import handlers

# A busy worker reads no messages, so it pauses this often.
_SLICE_SECONDS = 0.03


class EngineWorker:
    def __init__(self) -> None:
        for file in sorted(Path(handlers.__file__).parent.glob("[a-z]*.py*")):
            import_module(f"{handlers.__name__}.{file.stem}")
        self._decoder = msgspec.json.Decoder(reduce(or_, handlers.HANDLERS))
        self._thought: Thought[object] | None = None
        # Builds the tables now, so that the first move does not wait for them. Those of the deep
        # network are large, and many visits never use them.
        finish(choose_move(Game.new(moves=["h8"]).board, max(LEVELS) - 1, Random(), seconds=0))

    async def ask(self, request: str) -> str:
        """The answer as JSON, or an empty string if the request was dropped."""
        decoded = self._decoder.decode(request)
        thought = self._thought = handlers.HANDLERS[type(decoded)](decoded)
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
