"""SQLite is read on the event loop, unless that takes long."""

import asyncio
import sqlite3
from dataclasses import replace

import pytest

from backend.database.current import DB, use
from backend.database.opening import engine_for
from backend.settings import ServerSettings
from tests.loops import run

COUNTING = (
    "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT ?)"
    " SELECT count(*) AS n FROM up"
)


def read(folder, *query):
    """The rows, and whether the event loop did anything else meanwhile."""
    settings = replace(ServerSettings.from_environment(), data=folder)

    async def reading():
        use(engine_for(settings))
        async with DB.connected(settings):
            other = asyncio.create_task(asyncio.sleep(0))
            await asyncio.sleep(0)
            return await DB.run(*query), other.done()

    return run(reading())


def test_a_long_read_gives_way_and_is_still_whole(tmp_path):
    assert read(tmp_path, COUNTING, 1) == ([{"n": 1}], False)
    assert read(tmp_path, COUNTING, 500_000) == ([{"n": 500_000}], True)


def test_a_read_that_fails_says_why(tmp_path):
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        read(tmp_path, "SELECT * FROM absent")
