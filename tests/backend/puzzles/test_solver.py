import asyncio
import os
import time

from backend.errors import RefusedError
from backend.puzzles import solver_limits
from backend.puzzles.solver import Queue
from puzzles.collection import shipped
from tests.loops import run


async def refused(work):
    try:
        await work
    except RefusedError as error:
        return error.code.value
    return None


def test_work_is_done_apart_at_low_priority_within_limits():
    deepest = max(shipped().puzzles, key=lambda puzzle: puzzle.length).board

    async def work():
        queue, brief = Queue(places=1), Queue(places=1, processor_seconds=0.01)
        assert await refused(queue.run("a", bytearray, solver_limits.MEMORY_BYTES)) == "too_deep"
        assert await refused(brief.run("a", solver_limits.prove, deepest)) == "too_deep"
        assert await queue.run("a", os.getpid) != os.getpid()
        assert await queue.run("a", os.nice, 0) == min(os.nice(0) + solver_limits.NICENESS, 19)

    run(work())


def test_the_queue_is_bounded_and_gives_up_on_work_that_hangs():
    async def work():
        queue = Queue(places=2, patience=0.2)
        asked = [asyncio.create_task(refused(queue.run(who, time.sleep, 600))) for who in "aabc"]
        await asyncio.sleep(0)
        assert [task.done() for task in asked] == [False, True, False, True]
        assert await asyncio.gather(*asked) == ["solver_busy"] * 4

    run(work())
