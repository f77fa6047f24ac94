"""What one server process has, and the one place through which it writes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

from backend.bus import Bus, News
from backend.database.conf import DB
from backend.rate_limits import RateLimits
from backend.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")


class ConflictError(Exception):
    """A compare-and-swap lost to another writer. The write starts again."""


@dataclass
class Write:
    """One transaction: its time, and the news to send once it has committed."""

    now: float
    news: list[tuple[str, News]] = field(default_factory=list)

    def tell(self, topic: str, news: News) -> None:
        self.news.append((topic, news))


class Node:
    def __init__(self, settings: Settings, now: Callable[[], float]) -> None:
        self.settings = settings
        self.limits = RateLimits(enabled=settings.rate_limits)
        self.now = now
        self.bus = Bus()
        self._writes: set[asyncio.Task[object]] = set()

    async def write(
        self, work: Callable[Concatenate[Write, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in a transaction. It finishes even if the caller is cancelled."""
        task = asyncio.create_task(self._commit(lambda write: work(write, *args, **kwargs)))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return await asyncio.shield(task)

    async def finish_writes(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)

    async def _commit(self, work: Callable[[Write], Awaitable[T]]) -> T:
        # Timed before it queues, so that a busy server does not run a player's clock.
        now = self.now()
        while True:
            write = Write(now)
            try:
                async with DB.transaction():
                    result = await work(write)
            except ConflictError:
                continue
            for topic, news in write.news:
                self.bus.publish(topic, news)
            return result
