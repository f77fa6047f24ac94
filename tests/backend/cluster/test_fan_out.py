import asyncio
from contextlib import nullcontext
from types import SimpleNamespace

from backend.cluster.bus import WAKES_AT_ONCE, Bus
from backend.cluster.node import Node
from backend.http import sockets
from backend.lobby.socket import HomeSocketHandler
from backend.rooms.topics import Reached
from backend.settings import ServerSettings
from backend.wire.sockets import Pong
from tests.loops import run


def test_news_for_one_does_not_wait_for_a_crowd_and_the_crowd_has_all_of_its_own():
    async def order():
        bus, heard = Bus(), []

        async def listen(topic, count):
            with bus.subscribe([topic]) as inbox:
                heard.append([(await inbox.take()).seq for _ in range(count)])

        crowd = [asyncio.create_task(listen("crowd", 2)) for _ in range(10 * WAKES_AT_ONCE)]
        one = asyncio.create_task(listen("one", 1))
        await asyncio.sleep(0)
        for seq, topic in enumerate(("crowd", "one", "crowd")):
            bus.publish(topic, Reached(seq))
        await asyncio.gather(*crowd, one)
        return heard

    heard = run(order())
    assert heard.pop(WAKES_AT_ONCE) == [1]
    assert heard == [[0, 2]] * 10 * WAKES_AT_ONCE


def test_a_client_that_takes_nothing_is_dropped_but_a_quiet_one_is_not(monkeypatch):
    monkeypatch.setattr(sockets, "STALLED_AFTER", 0.05)
    steps = []

    class Chatty(HomeSocketHandler):
        def topic(self):
            return "nothing"

        async def enter(self, hello):
            await asyncio.sleep(3 * sockets.STALLED_AFTER)
            steps.append("was quiet")
            await self.send(Pong(0))
            steps.append("sent")

        async def leave(self):
            steps.append("left")

    async def hello():
        return b'{"type": "hello"}'

    async def converse():
        node = Node(ServerSettings.from_environment(), float)
        full = SimpleNamespace(
            accept=lambda: None,
            receive=hello,
            together=nullcontext,
            is_writable=False,
            until_writable=asyncio.Event().wait,
        )
        socket = sockets.Socket(full, "unknown", "me", node, authenticate=None, running_games=None)
        await asyncio.wait_for(Chatty(socket).run(), 30)

    run(converse())
    assert steps == ["was quiet", "left"]
