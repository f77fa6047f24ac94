"""Takes messages from a write to the sockets that want it."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from msgspec import Struct

from backend.wire.sockets import Error, Ping

BACKLOG = 256
# A message to a thousand spectators takes a tenth of a second, which other games must not wait for.
WAKES_AT_ONCE = 16
# All sockets hear this topic.
EVERYONE = "everyone"


class Stale(Struct, frozen=True, tag="stale"):
    """What the listener knows may be out of date, its right to listen included."""


# Each feature declares its own kinds.
BusMessage: TypeAlias = Struct


def person_topic(person: str) -> str:
    """All of a person's sockets listen to this."""
    return f"person:{person}"


def socket_topic(socket: str) -> str:
    return f"socket:{socket}"


class MessageQueue:
    """One socket's queue. When full it drops messages, so that a slow reader holds no one up.

    One task takes and one answers, so it can be smaller and quicker than asyncio's queue.
    """

    __slots__ = "_dropped", "_is_reading", "_items", "_waiter", "relay_at_once"

    def __init__(self) -> None:
        self._items: list[BusMessage] = []
        self._dropped = self._is_reading = False
        # Offered each message that the reader is waiting for. True if it has dealt with it.
        self.relay_at_once: Callable[[BusMessage], bool] | None = None
        # The reader while the queue is empty, or the writer of an answer while it is full.
        self._waiter: asyncio.Future[None] | None = None

    @property
    def is_idle(self) -> bool:
        """Whether the reader has dealt with everything, and waits for more."""
        return self._is_reading and not (self._items or self._dropped)

    def add(self, message: BusMessage) -> None:
        """It may lie there until `wake`."""
        if len(self._items) < BACKLOG:
            self._items.append(message)
        else:
            self._dropped = True

    async def answer(self, reply: Error | Ping) -> None:
        """The socket's own answers wait for room, and keep their place among the news."""
        while len(self._items) >= BACKLOG:
            await self._change()
        self.add(reply)
        self.wake()

    async def take(self) -> BusMessage:
        if self._dropped:
            self._dropped = False
            return Stale()
        while not self._items:
            self._is_reading = True
            await self._change()
        self.wake()
        return self._items.pop(0)

    def wake(self) -> None:
        if self._is_reading and self.relay_at_once and not self._dropped:
            while self._items and self.relay_at_once(self._items[0]):
                del self._items[0]
            if not self._items:
                return
        self._is_reading = False
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _change(self) -> asyncio.Future[None]:
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter


class Bus:
    """The fan-out within one process."""

    def __init__(self) -> None:
        # Each topic's in the order that they came, which usually puts a game's players first.
        self._listeners: dict[str, dict[MessageQueue, None]] = {}

    @property
    def is_connected(self) -> bool:
        """Whether news is reaching all nodes."""
        return True

    def publish(self, topic: str, message: BusMessage) -> None:
        self.deliver(topic, message)

    def deliver(self, topic: str, message: BusMessage) -> None:
        """To this node's sockets alone."""
        if queues := self._listeners.get(topic):
            for queue in queues:
                queue.add(message)
            _wake(list(queues))

    def topics(self) -> list[str]:
        """Those that this node's sockets listen to."""
        return list(self._listeners)

    @contextmanager
    def subscribe(self, topics: Iterable[str]) -> Iterator[MessageQueue]:
        """Await `confirm` before reading the state that the messages will change."""
        queue, topics = MessageQueue(), {*topics, EVERYONE}
        for topic in topics:
            if topic not in self._listeners:
                self._topic_changed(topic)
            self._listeners.setdefault(topic, {})[queue] = None
        try:
            yield queue
        finally:
            for topic in topics:
                del self._listeners[topic][queue]
                if not self._listeners[topic]:
                    del self._listeners[topic]
                    self._topic_changed(topic)

    async def confirm(self, queue: MessageQueue) -> None:
        """Whatever any node publishes from now on reaches `queue`, or else a `Stale` does."""

    def _topic_changed(self, topic: str) -> None:
        """It has gained its first listener, or lost its last."""


def _wake(queues: list[MessageQueue], start: int = 0) -> None:
    """A few on each turn of the event loop."""
    end = start + WAKES_AT_ONCE
    for queue in queues[start:end]:
        queue.wake()
    if end < len(queues):
        asyncio.get_running_loop().call_soon(_wake, queues, end)
