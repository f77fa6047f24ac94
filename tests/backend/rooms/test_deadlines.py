"""On a node in this process, so that its writes can be counted."""

import time
from contextlib import asynccontextmanager

import msgspec
import pytest

from backend.accounts.authentication import add_guest
from backend.app import FEATURES
from backend.bench.growth.sites import settings_for
from backend.cluster.node import Node
from backend.database.current import DB
from backend.database.opening import open_database
from backend.rooms import deadlines, starting
from backend.rooms.record import Source
from backend.wire.clocks import TimeControl
from backend.wire.rooms import Settings
from tests.loops import run

GAMES = 2 * deadlines.WOKEN_AT_ONCE + 1
UNFINISHED = "SELECT id FROM room WHERE status = 'playing'"


@asynccontextmanager
async def overdue_games(folder):
    async def start(write):
        x, o = [(await add_guest(write, name)).user for name in ("Noy", "Linh")]
        terms = Settings(clock=TimeControl(days=1))
        for _ in range(GAMES):
            await starting.start_game(write, x, o, terms, Source.PAIRING)

    node = Node(settings_for(folder), time.time, FEATURES)
    async with open_database(node.settings, serving=True):
        await node.write(start)
        node.now = lambda: time.time() + 2 * 86400
        yield node


def test_flags_that_fall_together_share_commits(tmp_path):
    async def check():
        async with overdue_games(tmp_path) as node:
            statements = []
            DB.writer.direct.set_trace_callback(statements.append)
            await deadlines.meet_deadlines(node)
            assert await DB.run(UNFINISHED) == []
            assert statements.count("COMMIT") == 3

    run(check())


def test_a_room_that_fails_holds_up_no_other(tmp_path):
    async def check():
        async with overdue_games(tmp_path) as node:
            broken = (await DB.run(UNFINISHED))[3]
            spoil = "UPDATE room SET record = '' WHERE id = ?"
            await node.write(lambda _: DB.run(spoil, broken["id"]))
            with pytest.raises(msgspec.DecodeError):
                await deadlines.meet_deadlines(node)
            assert await DB.run(UNFINISHED) == [broken]

    run(check())


def test_old_events_are_all_forgotten_however_many(tmp_path, monkeypatch):
    monkeypatch.setattr(deadlines, "FORGOTTEN_AT_ONCE", 5)

    async def add(write):
        adding = "INSERT INTO event SELECT id, ?, ?, '' FROM room LIMIT ?"
        await DB.run(adding, 1, write.now - deadlines.EVENTS_KEPT_FOR - 1, 11)
        await DB.run(adding, 2, write.now, 1)

    async def left():
        async with overdue_games(tmp_path) as node:
            await node.write(add)
            await deadlines.forget_events(node)
            return await DB.run("SELECT seq FROM event")

    assert run(left()) == [{"seq": 2}]
