"""Buses on a real Redis, with no server around them."""

import asyncio
import signal
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from redis.asyncio import Redis as Client

from backend.cluster import redis_bus
from backend.cluster.bus import Stale
from backend.rooms.topics import Reached
from backend.wire.lobby import Paired
from backend.wire.sockets import Pong
from tests.loops import run
from tests.services import Redis

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(autouse=True)
def _quick_heartbeat(monkeypatch):
    monkeypatch.setattr(redis_bus, "HEARTBEAT", 0.05)


@asynccontextmanager
async def two_buses(redis):
    async with asyncio.timeout(60), AsyncExitStack() as stack:
        buses = [redis_bus.connected(redis.url, [Reached, Paired]) for _ in range(2)]
        parts = [*buses, Client.from_url(redis.url)]
        yield [await stack.enter_async_context(part) for part in parts]


async def after_refreshes(queue):
    while (message := await queue.take()) == Stale():
        pass
    return message


def test_a_node_is_subscribed_to_a_topic_only_while_a_socket_listens(redis):
    async def check():
        async with two_buses(redis) as (one, two, client):
            channel = one.channel_of("room:a")
            with one.subscribe(["room:a"]) as first:
                with one.subscribe(["room:a"]) as second, two.subscribe(["room:b"]) as other:
                    await asyncio.gather(one.confirm(second), two.confirm(other))
                await one.confirm(first)
                assert await client.pubsub_numsub(channel) == [(channel.encode(), 1)]
            await one.confirm(first)
            assert await client.pubsub_numsub(channel) == [(channel.encode(), 0)]

    run(check())


def test_nothing_is_lost_after_a_subscription_is_confirmed_and_nothing_comes_twice(redis):
    async def converse(one, two, topic):
        for seq in range(0, 30, 3):
            with one.subscribe([topic]) as queue:
                await one.confirm(queue)
                one.publish(topic, Reached(seq))
                two.publish(topic, Reached(seq + 1))
                two.publish(topic, Reached(seq + 2))
                assert [(await queue.take()).seq - seq for _ in range(3)] == [0, 1, 2]

    async def check():
        async with two_buses(redis) as (one, two, _):
            await asyncio.gather(*(converse(one, two, f"room:{n}") for n in range(20)))

    run(check())


def test_a_socket_does_not_wait_for_a_frozen_redis_and_reads_again_later(redis, monkeypatch):
    monkeypatch.setattr(redis_bus, "CONFIRMED_WITHIN", 0.05)

    async def check():
        async with two_buses(redis) as (one, _, _):
            redis.process.send_signal(signal.SIGSTOP)
            with one.subscribe(["room:a"]) as queue:
                try:
                    await one.confirm(queue)
                    assert one.is_connected
                finally:
                    redis.process.send_signal(signal.SIGCONT)
                assert await queue.take() == Stale()

    run(check())


def test_a_receiver_that_was_cut_off_refreshes_and_has_its_topics_again(redis):
    async def check():
        async with two_buses(redis) as (one, two, client):
            with one.subscribe(["room:a"]) as queue:
                await one.confirm(queue)
                await client.client_kill_filter(_type="pubsub")
                assert await queue.take() == Stale()
                two.publish("room:a", Reached(1))
                assert await after_refreshes(queue) == Reached(1)

    run(check())


def test_a_sender_that_lost_news_has_the_others_refresh(redis):
    async def check():
        async with two_buses(redis) as (one, two, client):
            with one.subscribe(["room:a"]) as queue:
                await one.confirm(queue)
                await client.execute_command("ACL SETUSER default -publish")
                two.publish("room:a", Reached(1))
                assert not await two.flush()
                await client.execute_command("ACL SETUSER default +publish")
                assert await queue.take() == Stale()

    run(check())


def test_a_message_that_cannot_be_read_makes_its_listeners_refresh(redis):
    async def check():
        async with two_buses(redis) as (one, two, _):
            with one.subscribe(["home:a"]) as queue:
                await one.confirm(queue)
                two.publish("home:a", Pong(0))
                two.publish("home:a", Paired("r"))
                assert [await queue.take(), await queue.take()] == [Stale(), Paired("r")]

    run(check())
