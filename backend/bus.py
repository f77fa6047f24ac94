"""Takes news from a write to the sockets that want it."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from backend.rooms.record import Record
from backend.voice.roster import RoomCall
from backend.wire.events import Event
from backend.wire.lobby import Paired
from backend.wire.sockets import Error, Ping
from backend.wire.voice import Signal

BACKLOG = 256
# A message to a thousand spectators takes a tenth of a second, which other games must not wait for.
WAKES_AT_ONCE = 16
# All sockets hear this topic.
EVERYONE = "everyone"


class Stale(Struct, frozen=True, tag="stale"):
    """What the listener knows may be out of date, its right to listen included."""


class Reached(Struct, frozen=True, tag="reached"):
    """The room has got to this event, whether or not news of it has come."""

    seq: int


class Progressed(Struct, frozen=True, tag="progressed"):
    """A game goes on, and nothing else has changed in its player's home."""

    record: Record


# Each has a tag, since news crosses between nodes as JSON.
News = Event | Paired | Progressed | Reached | RoomCall | Signal | Stale


def room_topic(room: str) -> str:
    return f"room:{room}"


def person_topic(person: str) -> str:
    """All of a person's sockets listen to this."""
    return f"person:{person}"


def home_topic(person: str) -> str:
    return f"home:{person}"


def socket_topic(socket: str) -> str:
    return f"socket:{socket}"


class Inbox:
    """One socket's queue. When full it drops news, so that a slow reader holds no one up.

    One task takes and one answers, so it can be smaller and quicker than asyncio's queue.
    """

    __slots__ = "_dropped", "_items", "_waiter"

    def __init__(self) -> None:
        self._items: list[News | Error | Ping] = []
        self._dropped = False
        # The one who takes while it is empty, or the one who answers while it is full.
        self._waiter: asyncio.Future[None] | None = None

    def add(self, news: News | Error | Ping) -> None:
        """It may lie there until `wake`."""
        if len(self._items) < BACKLOG:
            self._items.append(news)
        else:
            self._dropped = True

    async def answer(self, reply: Error | Ping) -> None:
        """The socket's own answers wait for room, and keep their place among the news."""
        while len(self._items) >= BACKLOG:
            await self._change()
        self.add(reply)
        self.wake()

    async def take(self) -> News | Error | Ping:
        if self._dropped:
            self._dropped = False
            return Stale()
        while not self._items:
            await self._change()
        self.wake()
        return self._items.pop(0)

    def wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _change(self) -> asyncio.Future[None]:
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter


class Bus:
    """The fan-out within one process."""

    def __init__(self) -> None:
        # Each topic's in the order that they came, which usually puts a game's players first.
        self._listeners: dict[str, dict[Inbox, None]] = {}

    @property
    def is_whole(self) -> bool:
        """Whether news is reaching all nodes."""
        return True

    def publish(self, topic: str, news: News) -> None:
        self.deliver(topic, news)

    def deliver(self, topic: str, news: News) -> None:
        """To this node's sockets alone."""
        if inboxes := self._listeners.get(topic):
            for inbox in inboxes:
                inbox.add(news)
            _wake(list(inboxes))

    def rooms(self) -> list[str]:
        """Those that this node's sockets listen to."""
        prefix = room_topic("")
        return [topic.removeprefix(prefix) for topic in self._listeners if topic.startswith(prefix)]

    @contextmanager
    def subscribe(self, topics: Iterable[str]) -> Iterator[Inbox]:
        inbox, topics = Inbox(), {*topics, EVERYONE}
        for topic in topics:
            self._listeners.setdefault(topic, {})[inbox] = None
        try:
            yield inbox
        finally:
            for topic in topics:
                del self._listeners[topic][inbox]
                if not self._listeners[topic]:
                    del self._listeners[topic]


def _wake(inboxes: list[Inbox], start: int = 0) -> None:
    """A few on each turn of the event loop."""
    end = start + WAKES_AT_ONCE
    for inbox in inboxes[start:end]:
        inbox.wake()
    if end < len(inboxes):
        asyncio.get_running_loop().call_soon(_wake, inboxes, end)
