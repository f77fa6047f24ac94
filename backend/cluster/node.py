"""What one server process has, and the one place through which it writes."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from backend.cluster import metrics
from backend.cluster.bus import Bus, BusMessage, Stale
from backend.cluster.feature import Features
from backend.cluster.rate_limits import RateLimits
from backend.codes import new_id
from backend.database.current import DB
from backend.database.engine import Isolation
from backend.errors import RefusedError
from backend.settings import ServerSettings

P = ParamSpec("P")
T = TypeVar("T")
# Reads the database, and raises to refuse a write.
Guard = Callable[[], Awaitable[object]]

# After losing this often a write runs alone, so that a long one is not starved by short ones.
LOSSES_MAX = 4
_BACKOFF = 0.002
_SLOW_MOVE = 1.0


class ConflictError(Exception):
    """A compare-and-swap lost to another writer. The write starts again."""


@dataclass
class Write:
    """One transaction: its time, its node, and the messages to send once it has committed."""

    now: float
    node: str
    features: Features
    settings: ServerSettings
    messages: list[tuple[str, BusMessage]] = field(default_factory=list)
    _stale: set[str] = field(default_factory=set)

    def broadcast(self, topic: str, message: BusMessage) -> None:
        """To the sockets on `topic`, on every node, after the commit."""
        if isinstance(message, Stale):
            # Each one makes the sockets read everything again.
            if topic in self._stale:
                return
            self._stale.add(topic)
        self.messages.append((topic, message))

    async def emit(self, hook: T) -> T:
        """Run the features' listeners to this hook now, inside the transaction."""
        for listener in self.features.listeners.get(type(hook), ()):
            await listener(self, hook)
        return hook


class Node:
    def __init__(
        self,
        settings: ServerSettings,
        now: Callable[[], float],
        features: Features | None = None,
        bus: Bus | None = None,
        limits: RateLimits | None = None,
    ) -> None:
        self.id = new_id()
        self.settings = settings
        self.now = now
        self.features = features or Features()
        self.bus = bus or Bus()
        self.limits = limits or RateLimits(enabled=settings.rate_limits, tuning=settings.limits)
        # Awaited before each write. It raises while the database cannot be written.
        self.ready: Callable[[], Awaitable[None]] = _at_once
        self.write_failed = False
        # When it was last known to take moves promptly, on the monotonic clock.
        self.healthy_at = time.monotonic()
        # Goes up when other nodes have taken this one for dead, and forgotten its sockets.
        self.generation = 0
        # Sockets that have closed, but could not be deleted from the database.
        self.orphaned_sockets: set[str] = set()
        self._locals: dict[Callable[[Node], Any], Any] = {}
        self._writes: set[asyncio.Task[Any]] = set()
        self._guards: WeakKeyDictionary[asyncio.Task[Any], Guard | None] = WeakKeyDictionary()

    def local(self, kind: Callable[["Node"], T]) -> T:
        """This node's one instance of `kind`, for a feature that keeps something in memory."""
        if kind not in self._locals:
            self._locals[kind] = kind(self)
        instance: T = self._locals[kind]
        return instance

    def guard_writes(self, guard: Guard | None) -> None:
        """Begin each later write of the running task with `guard`, inside its transaction.

        Not a context variable, which would pass to tasks that work for everyone, such as the one
        that stores a group of moves.
        """
        self._guards[_running_task()] = guard

    @contextmanager
    def timing_move(self) -> Iterator[None]:
        """The opponent's clock runs from when a move arrives, so a slow one counts as a stall."""
        began = time.monotonic()
        yield
        if time.monotonic() - began > _SLOW_MOVE:
            self.healthy_at = min(self.healthy_at, began)

    async def write(
        self, work: Callable[Concatenate[Write, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in a transaction. It finishes even if the caller is cancelled.

        `work` may be run more than once, so it must change nothing but the database.
        """
        return await self._start(lambda write: work(write, *args, **kwargs), Isolation.SERIALIZABLE)

    async def write_read_committed(
        self, work: Callable[Concatenate[Write, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, for work that guards all that it changes with a compare-and-swap.

        PostgreSQL finds conflicts by the page of an index, so neighbouring rooms would often clash.
        """
        return await self._start(
            lambda write: work(write, *args, **kwargs), Isolation.READ_COMMITTED
        )

    async def write_unchecked(
        self, work: Callable[Concatenate[Write, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, but without waiting for `ready`. The heartbeat records outages so."""
        return await self._start(
            lambda write: work(write, *args, **kwargs), Isolation.SERIALIZABLE, checked=False
        )

    async def finish_writes(self) -> None:
        while self._writes:
            await asyncio.wait(self._writes)

    async def _start(
        self, work: Callable[[Write], Awaitable[T]], isolation: Isolation, *, checked: bool = True
    ) -> T:
        if guard := self._guards.get(_running_task()):
            work = partial(_guarded, guard, work)
        task = asyncio.create_task(self._commit(work, isolation, checked=checked))
        self._writes.add(task)
        task.add_done_callback(self._finished)
        return await asyncio.shield(task)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._writes.discard(task)
        if not task.cancelled() and not isinstance(task.exception(), RefusedError | None):
            self.write_failed = True

    async def _commit(
        self, work: Callable[[Write], Awaitable[T]], isolation: Isolation, *, checked: bool
    ) -> T:
        if checked:
            await self.ready()
        # Timed before it queues, so that a busy server does not run a player's clock.
        now, losses = self.now(), 0
        with metrics.WRITES.time():
            while True:
                try:
                    return await self._attempt(
                        work, Write(now, self.id, self.features, self.settings), isolation
                    )
                except ConflictError:
                    metrics.CONFLICTS.inc()
                    losses = min(losses + 1, LOSSES_MAX)
                    isolation = Isolation.ALONE if losses == LOSSES_MAX else isolation
                    await asyncio.sleep(random.uniform(0, _BACKOFF * 2**losses))

    async def _attempt(
        self, work: Callable[[Write], Awaitable[T]], write: Write, isolation: Isolation
    ) -> T:
        committing = False

        async def carry_out() -> T:
            nonlocal committing
            result = await work(write)
            committing = True
            return result

        try:
            result = await DB.write(carry_out, isolation)
        except Exception as error:
            if isinstance(error, DB.conflicts) and isolation is not Isolation.ALONE:
                raise ConflictError from None
            if committing and DB.shared:
                # It may be only the answer that was lost.
                for topic in {topic for topic, _ in write.messages}:
                    self.bus.publish(topic, Stale())
            raise
        for topic, message in write.messages:
            self.bus.publish(topic, message)
        return result


async def _guarded(guard: Guard, work: Callable[[Write], Awaitable[T]], write: Write) -> T:
    await guard()
    return await work(write)


def _running_task() -> asyncio.Task[Any]:
    task = asyncio.current_task()
    assert task
    return task


async def _at_once() -> None:
    pass
