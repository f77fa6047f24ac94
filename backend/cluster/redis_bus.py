"""The fan-out between nodes, through a Redis channel for each topic.

A node subscribes only to the topics that its own sockets listen to. Redis keeps nothing, so news is
lost when a connection fails. The node whose connection it was knows that: a receiver then has its
own sockets read the database afresh, and a sender asks the same of every node.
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
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from backend.cluster import metrics
from backend.cluster.bus import EVERYONE, Bus, BusMessage, MessageQueue, Stale
from backend.codes import new_id
from backend.settings import SetupError, reason_for

FORMAT = 2
ANSWER_WITHIN = 3
HEARTBEAT = 1
# A node pings with each heartbeat, so this much silence means that the connection is dead.
SILENCE = 6
# A socket waits no longer for its subscription. It reads everything again once that is confirmed.
CONFIRMED_WITHIN = 2
# While Redis is away, this is how long a ban or a sign-out may take to reach a socket.
REFRESH_EVERY = 30
WAITING_MAX = 10_000
FAILURES = (RedisError, OSError)
_STALE = msgspec.json.encode(Stale())
_log = logging.getLogger(__name__)


class RedisBus(Bus):
    """On a channel, a message is its sender's id and then its JSON."""

    def __init__(self, redis: Redis, kinds: Iterable[type[BusMessage]]) -> None:
        super().__init__()
        self._decoder: msgspec.json.Decoder[BusMessage] = msgspec.json.Decoder(
            reduce(or_, [Stale, *kinds])
        )
        self._redis = redis
        # Channels are shared by all of a server's databases.
        database = redis.connection_pool.connection_kwargs.get("db", 0)
        self._prefix = f"caro:{FORMAT}:{database}:"
        self._id = new_id().encode()
        self._waiting: deque[tuple[str, bytes]] = deque(maxlen=WAITING_MAX)
        self._has_news = asyncio.Event()
        self._dropped = self._missed = False
        # The topics to subscribe to or leave in the next round, which ends with a ping.
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._next_round = asyncio.get_running_loop().create_future()
        self._unanswered: deque[asyncio.Future[None]] = deque()
        self.subscribed = asyncio.Event()

    @property
    def is_connected(self) -> bool:
        return self.subscribed.is_set()

    def channel_of(self, topic: str) -> str:
        return self._prefix + topic

    def publish(self, topic: str, message: BusMessage) -> None:
        self.deliver(topic, message)
        self._dropped |= len(self._waiting) == WAITING_MAX
        self._waiting.append((topic, msgspec.json.encode(message)))
        self._has_news.set()

    async def confirm(self, queue: MessageQueue) -> None:
        """While Redis is away there is nothing to wait for: its return refreshes every socket."""
        if not (self.is_connected and (self._changed or self._unanswered)):
            return
        answered = self._next_round if self._changed else self._unanswered[-1]
        await asyncio.wait([answered], timeout=CONFIRMED_WITHIN)
        if not answered.done():
            answered.add_done_callback(lambda _: _refresh(queue))

    def _topic_changed(self, topic: str) -> None:
        if topic != EVERYONE:
            self._changed.add(topic)
            self._has_changes.set()

    async def keep_sending(self) -> None:
        while True:
            await _until(self._has_news)
            if not await self.flush():
                await asyncio.sleep(HEARTBEAT)

    async def flush(self) -> bool:
        messages, dropped = list(self._waiting), self._dropped
        self._waiting.clear()
        self._has_news.clear()
        self._dropped = False
        pipeline = self._redis.pipeline(transaction=False)
        if dropped:
            pipeline.publish(self.channel_of(EVERYONE), self._id + _STALE)
        for topic, body in messages:
            pipeline.publish(self.channel_of(topic), self._id + body)
        try:
            await pipeline.execute()
        except BaseException as error:
            self._dropped |= dropped or bool(messages)
            if isinstance(error, FAILURES):
                return False
            raise
        return True

    async def keep_receiving(self) -> None:
        is_first = True
        while True:
            try:
                await self._receive_until_silence(is_first=is_first)
            except Exception:
                if self.is_connected:
                    _log.warning("Redis is away; games go on through the database", exc_info=True)
            is_first = False
            self.subscribed.clear()
            self._begin_round()
            while self._unanswered:
                self._unanswered.popleft().set_result(None)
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

    async def _receive_until_silence(self, *, is_first: bool) -> None:
        """On a bare connection, since redis-py's `PubSub` hides a reconnection from its caller."""
        connection = self._redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            await connection.connect()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_subscriptions(connection))
                while reply := await connection.read_response(timeout=SILENCE, push_request=True):
                    if reply[0] == b"message":
                        self._receive(reply[1], reply[2])
                    elif reply[0] == b"pong" or reply == b"PONG":
                        self._answered(is_first=is_first)
                raise TimeoutError
        finally:
            await connection.disconnect(nowait=True)

    async def _keep_subscriptions(self, connection: AbstractConnection) -> None:
        self._changed.update(self._listeners.keys() - {EVERYONE})
        commands: list[tuple[str, ...]] = [("SUBSCRIBE", self.channel_of(EVERYONE))]
        while connection.is_connected:
            changed = self._begin_round()
            wanted = {topic for topic in changed if topic in self._listeners}
            for command, topics in (("SUBSCRIBE", wanted), ("UNSUBSCRIBE", changed - wanted)):
                if topics:
                    commands.append((command, *map(self.channel_of, topics)))
            await connection.send_packed_command(
                connection.pack_commands([*commands, ("PING",)]), check_health=False
            )
            commands = []
            await _until(self._has_changes)

    def _begin_round(self) -> set[str]:
        changed, self._changed = self._changed, set()
        self._has_changes.clear()
        self._unanswered.append(self._next_round)
        self._next_round = asyncio.get_running_loop().create_future()
        return changed

    def _answered(self, *, is_first: bool) -> None:
        """Redis answers in order, so it has carried out all of the round that this ping ended."""
        self._unanswered.popleft().set_result(None)
        if self.is_connected:
            return
        if not is_first:
            _log.info("Redis is back")
        self.subscribed.set()
        if self._listeners:
            # Some sockets did not wait for their subscriptions, which may be in a later round.
            self._has_changes.set()
            self._next_round.add_done_callback(self._note_gap)

    def _note_gap(self, _: object = None) -> None:
        self._missed = True

    def _receive(self, channel: bytes, data: bytes) -> None:
        topic, body = channel[len(self._prefix) :].decode(), data[len(self._id) :]
        if data.startswith(self._id) or topic not in self._listeners:
            return
        if topic == EVERYONE and body == _STALE:
            self._note_gap()
            return
        try:
            message = self._decoder.decode(body)
        except msgspec.DecodeError:
            # It comes from another release.
            message = Stale()
        self.deliver(topic, message)


async def _until(event: asyncio.Event) -> None:
    """Or until the next heartbeat."""
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT):
            await event.wait()


def _refresh(queue: MessageQueue) -> None:
    queue.add(Stale())
    queue.wake()


@asynccontextmanager
async def connected(url: str, kinds: Iterable[type[BusMessage]]) -> AsyncIterator[RedisBus]:
    try:
        redis = Redis.from_url(
            url, socket_timeout=ANSWER_WITHIN, socket_connect_timeout=ANSWER_WITHIN
        )
        bus = RedisBus(redis, kinds)
        async with redis.pubsub() as trial:
            await trial.subscribe(bus.channel_of(EVERYONE))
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
