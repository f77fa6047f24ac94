"""Work in the background. When it ends, its error is reported and the page is drawn."""

import asyncio
from collections.abc import Callable, Coroutine

from web.py.shell.overlays import Overlays

Work = Coroutine[None, None, None]


class Tasks:
    def __init__(self, overlays: Overlays, render: Callable[[], None]) -> None:
        self._overlays, self._render = overlays, render
        self._running: dict[str, asyncio.Task[None]] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def spawn(self, name: str, work: Work) -> None:
        """Run `work`, unless work of this name is running: a second press is idle."""
        if name in self._running:
            work.close()
        else:
            self._running[name] = self.run(work, lambda _failed: self._running.pop(name))

    def is_running(self, name: str) -> bool:
        return name in self._running

    def named(self, name: str) -> asyncio.Task[None]:
        return self._running[name]

    def run(self, work: Work, on_end: Callable[[bool], object]) -> asyncio.Task[None]:
        """`on_end` is told whether it failed. The caller must keep the task."""

        def done(task: asyncio.Task[None]) -> None:
            error = None if task.cancelled() else task.exception()
            on_end(error is not None)
            if error:
                self._overlays.report(error)
            self._render()

        task = asyncio.create_task(work)
        task.add_done_callback(done)
        return task


class TaskSlot:
    """Runs one piece of work at a time. Work that is replaced has no further effect."""

    def __init__(self, tasks: Tasks, on_failure: Callable[[], None] = lambda: None) -> None:
        self._tasks, self._on_failure = tasks, on_failure
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Work) -> None:
        self.stop()
        self._task = self._tasks.run(work, lambda failed: self._on_failure() if failed else None)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None
