"""A feature can follow games without rooms knowing of it."""

import time
from dataclasses import replace

import pytest

from backend.accounts.authentication import add_guest
from backend.cluster.feature import Feature, Features, On
from backend.cluster.node import Node
from backend.database.opening import open_database
from backend.rooms import starting, store, turns
from backend.rooms.hooks import GameFinished, GameStarted
from backend.rooms.record import Source
from backend.settings import ServerSettings
from backend.wire.rooms import Act, Action, NewRoom, Status
from engine.rules import Side
from tests.loops import run


def with_listener(folder, listener, scenario):
    async def main():
        settings = replace(ServerSettings.from_environment(), data=folder, database_url="")
        feature = Feature(subscriptions=[On(GameStarted, listener), On(GameFinished, listener)])
        node = Node(settings, time.time, Features([feature]))
        async with open_database(settings):
            x, o = [(await node.write(add_guest, name)).user for name in ("x", "o")]
            await scenario(node, x, o)

    run(main())


def test_every_start_and_end_is_announced_once_with_its_source(tmp_path):
    heard = []

    async def listener(_write, hook):
        heard.append((type(hook), hook.record.source))

    async def scenario(node, x, o):
        paired = await node.write(starting.start_game, x, o, NewRoom(), Source.PAIRING)
        assert [paired.room.seat_on(side).user.id for side in Side] == [x.id, o.id]
        for user, action in [(x, Action.ABORT), (x, Action.REMATCH), (o, Action.REMATCH)]:
            await turns.act(node, paired.room.id, user.id, Act(action))
        await node.write(starting.join, await node.write(starting.open_room, x, NewRoom()), o)

    with_listener(tmp_path, listener, scenario)
    assert heard == [
        (GameStarted, Source.PAIRING),
        (GameFinished, Source.PAIRING),
        (GameStarted, Source.REMATCH),
        (GameStarted, Source.INVITATION),
    ]


def test_a_listener_that_fails_undoes_the_step(tmp_path):
    async def listener(_write, hook):
        if isinstance(hook, GameFinished):
            raise LookupError

    async def scenario(node, x, o):
        room = (await node.write(starting.start_game, x, o, NewRoom(), Source.PAIRING)).room.id
        with pytest.raises(LookupError):
            await turns.act(node, room, x.id, Act(Action.RESIGN))
        assert (await store.load(room)).room.status is Status.PLAYING

    with_listener(tmp_path, listener, scenario)
