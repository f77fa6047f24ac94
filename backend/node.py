"""What one server process has, and the one place through which it writes."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar

from backend import metrics
from backend.bus import Bus, News
from backend.codes import new_id
from backend.database.conf import DB
from backend.rate_limits import RateLimits
from backend.refusals import RefusedError
from backend.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")

# After losing this often a write runs alone, so that a long one is not starved by short ones.
LOSSES_MAX = 4
_BACKOFF = 0.004


class ConflictError(Exception):
    """A compare-and-swap lost to another writer. The write starts again."""


@dataclass
class Write:
    """One transaction: its time, its node, and the news to send once it has committed."""

    now: float
    node: str
    news: list[tuple[str, News]] = field(default_factory=list)

    def tell(self, topic: str, news: News) -> None:
        self.news.append((topic, news))


class Node:
    def __init__(
        self,
        settings: Settings,
        now: Callable[[], float],
        bus: Bus | None = None,
        limits: RateLimits | None = None,
    ) -> None:
        self.id = new_id()
        self.settings = settings
        self.now = now
        self.bus = bus or Bus()
        self.limits = limits or RateLimits(enabled=settings.rate_limits)
        # Awaited before each write. It raises while the database cannot be written.
        self.ready: Callable[[], Awaitable[None]] = _at_once
        self.write_failed = False
        # Goes up when other nodes have taken this one for dead, and forgotten its sockets.
        self.term = 0
        # Sockets that have closed, but could not be struck from the database.
        self.strays: set[str] = set()
        # Guests who have used their token since this was last stored.
        self.guests_seen: set[str] = set()
        self._writes: set[asyncio.Task[Any]] = set()

    async def write(
        self, work: Callable[Concatenate[Write, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in a transaction. It finishes even if the caller is cancelled.

        `work` may be run more than once, so it must change nothing but the database.
        """

        async def run() -> T:
            await self.ready()
            return await self._commit(lambda write: work(write, *args, **kwargs), LOSSES_MAX)

        return await self._shielded(run())

    async def write_alone(self, work: Callable[[Write], Awaitable[T]]) -> T:
        """As `write`, but with all other writers stopped, and whether or not the node is ready."""
        return await self._shielded(self._commit(work, 0))

    async def finish_writes(self) -> None:
        while self._writes:
            await asyncio.wait(self._writes)

    async def _shielded(self, commit: Coroutine[None, None, T]) -> T:
        task = asyncio.create_task(commit)
        self._writes.add(task)
        task.add_done_callback(self._finished)
        return await asyncio.shield(task)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._writes.discard(task)
        if not task.cancelled() and not isinstance(task.exception(), RefusedError | None):
            self.write_failed = True

    async def _commit(self, work: Callable[[Write], Awaitable[T]], may_lose: int) -> T:
        # Timed before it queues, so that a busy server does not run a player's clock.
        now = self.now()
        with metrics.WRITES.time():
            for losses in count():
                write, alone = Write(now, self.id), losses >= may_lose
                lost = (ConflictError,) if alone else (ConflictError, *DB.conflicts)
                try:
                    async with DB.writing(alone=alone):
                        result = await work(write)
                    break
                except lost:
                    metrics.CONFLICTS.inc()
                    await asyncio.sleep(random.uniform(0, _BACKOFF * 2 ** min(losses, LOSSES_MAX)))
        for topic, news in write.news:
            self.bus.publish(topic, news)
        return result


async def _at_once() -> None:
    pass
