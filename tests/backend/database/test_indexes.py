"""SQLite counts its own steps, so these need no clock and no large database."""

import pytest

from backend.accounts.hooks import PersonDeactivated
from backend.bench.load import growth
from backend.bench.load.past import REGULAR
from backend.database.current import DB
from backend.database.opening import open_database
from backend.lobby import lists
from backend.rooms import deadlines, occupants
from tests.loops import run

SIZES = 2_000, 10_000
WORK = growth.READS | {
    "is any clock running": lambda _: deadlines.clocks_run(),
    "forgetting events": deadlines.forget_events,
    "leaving for good": lambda node: node.write(occupants.end_games, PersonDeactivated("no one")),
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    return [run(growth.site_with(size, tmp_path_factory.mktemp("site"))) for size in SIZES]


async def traced(node, work):
    """The steps that `work` takes, and the plans of its queries."""
    steps, queries = [], []
    async with open_database(node.settings):
        for connection in (DB.reader.direct, DB.writer.direct):
            connection.execute("SELECT 1 FROM room LIMIT 1").fetchall()
            connection.set_progress_handler(lambda: steps.append(1), 1)
            connection.set_trace_callback(queries.append)
        await work(node)
        count, reads = len(steps), [one for one in queries if one.startswith(("SELECT", "DELETE"))]
        plans = [await DB.run(f"EXPLAIN QUERY PLAN {query}") for query in reads]
    return count, [line["detail"] for plan in plans for line in plan]


@pytest.mark.parametrize("name", WORK)
def test_it_goes_by_indexes_and_does_no_more_with_five_times_the_games(sites, name, monkeypatch):
    # So that the smaller site fills the lobby too.
    monkeypatch.setattr(lists, "LISTED", 5)
    (few, _), (many, plan) = (run(traced(site, WORK[name])) for site in sites)
    assert any(line.startswith("SEARCH") for line in plan)
    assert not [line for line in plan if line.startswith("SCAN") and "CONSTANT" not in line]
    assert many <= 1.1 * few, plan


def test_the_reads_have_something_to_find(sites):
    async def read():
        async with open_database(sites[0].settings):
            return {name: await read(sites[0]) for name, read in growth.READS.items()}

    found = run(read())
    assert (len(found["lobby"].open), len(found["lobby"].playing)) == (20, 20)
    assert (len(found["history"].games), len(found["leaderboard"])) == (20, 100)
    assert [card.seats[0].user.id for card in found["my games"].home.rooms] == [REGULAR] * 10


def test_old_events_are_all_forgotten_however_many(sites):
    node, many = sites[0], 2 * deadlines.FORGOTTEN_AT_ONCE + 1

    async def add(write):
        adding = "INSERT INTO event SELECT id, ?, ?, '' FROM room LIMIT ?"
        await DB.run(adding, 1, write.now - deadlines.EVENTS_KEPT_FOR - 1, many)
        await DB.run(adding, 2, write.now, 1)

    async def left():
        async with open_database(node.settings):
            await node.write(add)
            await deadlines.forget_events(node)
            return await DB.run("SELECT seq FROM event")

    assert run(left()) == [{"seq": 2}]
