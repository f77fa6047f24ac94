"""Two nodes' databases on a real PostgreSQL. One stops in the middle of a write."""

import asyncio
from dataclasses import replace

import pytest

from backend.database import postgres as module
from backend.database.engine import Isolation
from backend.database.postgres import PostgresDatabase
from backend.settings import ServerSettings
from tests.loops import run

pytestmark = pytest.mark.slow

RAISE = "UPDATE counter SET n = n + ? WHERE id = ?"


@pytest.mark.parametrize("isolation", Isolation)
def test_a_silent_write_is_rolled_back_only_once_it_holds_another_node_up(
    postgres, monkeypatch, isolation
):
    monkeypatch.setattr(module, "BLOCKS_FOR", 0.01)
    settings = replace(ServerSettings.from_environment(), database_url=postgres.new_database())
    healthy, frozen = PostgresDatabase(), PostgresDatabase()
    holds, thaws = asyncio.Event(), asyncio.Event()

    async def freeze():
        await frozen.run(RAISE, 100, 1)
        holds.set()
        await thaws.wait()
        await frozen.run(RAISE, 100, 2)

    async def look_around():
        await asyncio.sleep(2 * module.BLOCKS_FOR)
        return await healthy.end_frozen_writes() + await frozen.end_frozen_writes()

    async def check():
        async with asyncio.timeout(15), healthy.connected(settings), frozen.connected(settings):
            await healthy.run("CREATE TABLE migration ()")
            await healthy.run("CREATE TABLE counter AS SELECT generate_series(1, 2) AS id, 0 AS n")
            stuck = asyncio.create_task(frozen.write(freeze, isolation))
            await holds.wait()
            if isolation is not Isolation.ALONE:
                assert await healthy.write(look_around, Isolation.READ_COMMITTED) == 0
            held_up = asyncio.create_task(
                healthy.write(lambda: healthy.run(RAISE, 1, 1), Isolation.READ_COMMITTED)
            )
            while not held_up.done():
                await healthy.end_frozen_writes()
                await asyncio.sleep(module.BLOCKS_FOR)
            await held_up
            thaws.set()
            # As a conflict, it is tried again.
            with pytest.raises(frozen.conflicts):
                await stuck
            return [row["n"] for row in await frozen.run("SELECT n FROM counter ORDER BY id")]

    assert run(check()) == [1, 0]
