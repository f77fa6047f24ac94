"""The fan-out between nodes, through one Redis channel.

Redis keeps nothing, so news can be lost. Each node numbers what it sends, and one that sees a gap
has all its sockets read the database afresh.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import reduce
from operator import or_

import msgspec
from redis.asyncio import Redis
from redis.exceptions import RedisError

from backend.cluster import metrics
from backend.cluster.bus import EVERYONE, Bus, BusMessage, Stale
from backend.codes import new_id
from backend.settings import SetupError, reason_for

FORMAT = 1
ANSWER_WITHIN = 3
HEARTBEAT = 1
# A node hears its own heartbeat, so this much silence means that the connection is dead.
SILENCE = 6
# While Redis is away, this is how long a ban or a sign-out may take to reach a socket.
REFRESH_EVERY = 30
WAITING_MAX = 10_000
FAILURES = (RedisError, OSError)
_log = logging.getLogger(__name__)


class Batch(msgspec.Struct, frozen=True):
    """`total` counts all that the sender has had to send, these `items` included."""

    sender: str
    total: int
    items: list[tuple[str, msgspec.Raw]]


class RedisBus(Bus):
    def __init__(self, redis: Redis, kinds: Iterable[type[BusMessage]]) -> None:
        super().__init__()
        self._decoder: msgspec.json.Decoder[BusMessage] = msgspec.json.Decoder(
            reduce(or_, [Stale, *kinds])
        )
        self._redis = redis
        # Channels are shared by all of a server's databases.
        self.channel = f"caro:{FORMAT}:{redis.connection_pool.connection_kwargs.get('db', 0)}"
        self._id, self._total = new_id(), 0
        self._waiting: deque[tuple[str, msgspec.Raw]] = deque(maxlen=WAITING_MAX)
        self._has_news = asyncio.Event()
        self._totals: dict[str, int] = {}
        self._missed = False
        self.subscribed = asyncio.Event()

    @property
    def is_connected(self) -> bool:
        return self.subscribed.is_set()

    def publish(self, topic: str, message: BusMessage) -> None:
        self.deliver(topic, message)
        self._waiting.append((topic, msgspec.Raw(msgspec.json.encode(message))))
        self._total += 1
        self._has_news.set()

    async def keep_sending(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self._has_news.wait()
            if not await self.flush():
                await asyncio.sleep(HEARTBEAT)

    async def flush(self) -> bool:
        batch = Batch(self._id, self._total, list(self._waiting))
        self._waiting.clear()
        self._has_news.clear()
        try:
            await self._redis.publish(self.channel, msgspec.json.encode(batch))
        except FAILURES:
            return False
        return True

    async def keep_receiving(self) -> None:
        while True:
            try:
                await self._receive_until_silence()
            except Exception:
                if self.is_connected:
                    _log.warning("Redis is away; games go on through the database", exc_info=True)
            self.subscribed.clear()
            await asyncio.sleep(HEARTBEAT / 2)

    async def refresh_after_gaps(self) -> None:
        """Apart from `keep_receiving`, so that gaps from many senders cost one refresh."""
        healthy_at = time.monotonic()
        while True:
            await asyncio.sleep(HEARTBEAT)
            overdue = not self.is_connected and time.monotonic() - healthy_at > REFRESH_EVERY
            if self._missed or overdue:
                self._missed = False
                self.deliver(EVERYONE, Stale())
            if self.is_connected or overdue:
                healthy_at = time.monotonic()

    async def _receive_until_silence(self) -> None:
        async with self._redis.pubsub() as channel:
            await channel.subscribe(self.channel)
            while message := await channel.get_message(timeout=SILENCE):
                if message["type"] == "message":
                    self._receive(msgspec.json.decode(message["data"], type=Batch))
                elif message["type"] == "subscribe":
                    if self._totals:
                        _log.info("Redis is back")
                        self._missed = True
                    self.subscribed.set()
                    self._has_news.set()
        raise TimeoutError

    def _receive(self, batch: Batch) -> None:
        known = self._totals.get(batch.sender)
        self._totals[batch.sender] = batch.total
        if batch.sender == self._id:
            return
        if known is None:
            # A newcomer learns this node's total at once, before it has sockets to refresh.
            self._has_news.set()
        if batch.total - len(batch.items) != (known or 0) and self._listeners:
            self._missed = True
        for topic, raw in batch.items:
            if topic in self._listeners:
                self.deliver(topic, self._decoder.decode(raw))


@asynccontextmanager
async def connected(url: str, kinds: Iterable[type[BusMessage]]) -> AsyncIterator[RedisBus]:
    try:
        redis = Redis.from_url(
            url, socket_timeout=ANSWER_WITHIN, socket_connect_timeout=ANSWER_WITHIN
        )
        bus = RedisBus(redis, kinds)
        async with redis.pubsub() as trial:
            await trial.subscribe(bus.channel)
            await trial.get_message(timeout=SILENCE)
    except (*FAILURES, ValueError, TypeError) as error:
        raise SetupError(f"cannot use CARO_REDIS_URL: {reason_for(error)}") from None
    metrics.REDIS_UP.set_function(lambda: bus.is_connected)
    tasks = [
        asyncio.create_task(run())
        for run in (bus.keep_receiving, bus.keep_sending, bus.refresh_after_gaps)
    ]
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(bus.subscribed.wait(), SILENCE)
        yield bus
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=ANSWER_WITHIN)
        await bus.flush()
        await redis.aclose()
