"""SQLite counts its own steps, so these need no clock and no very large database."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from backend.accounts import name_index
from backend.bench.growth import coverage, sites
from backend.database.current import DB
from backend.games import ratings
from backend.history import pages
from backend.lobby import lists
from backend.moderation import reports
from backend.profiles import profile
from backend.tournaments import lists as tournament_lists
from backend.translations import reports as translation_reports
from tests.loops import run

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*Reserved kwarg")]

GAMES, SEEDS, TIMES = 2_000, 20, 5
# So that the smaller site fills every list too.
LIST_LENGTHS = [
    (lists, "LISTED", 2),
    (tournament_lists, "LISTED", 5),
    (ratings, "LEADERS", 2),
    (reports, "LISTED", 5),
    (translation_reports, "LISTED_MAX", 5),
    (pages, "PAGE", 10),
    (profile, "HISTORY_POINTS", 10),
    (name_index, "_CANDIDATES", 5),
]
# One answers with everyone who is banned, and the other counts everyone who is online.
GROWS = {"GET /api/bans, with no limit", "job feed.count_people"}
# Their rows last only while a node runs, or until a push service has answered.
PASSING = {"visit", "presence", "audience", "node", "outage", "push", "gone_endpoint", "backlog"}
FIXED = {"migration", "pulse", "vapid", "maintenance"}


async def steps_on(folder, now):
    async with sites.running(sites.settings_for(folder), now) as site:
        steps, readings = count(1), count(1)
        for connection in (DB.reader.direct, DB.writer.direct):
            connection.set_progress_handler(lambda: not next(steps), 1)
        return site, await site.play(lambda: next(steps) - next(readings))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("growth")


@pytest.fixture(scope="module")
def played(folder):
    with pytest.MonkeyPatch.context() as patch:
        for setting in LIST_LENGTHS:
            patch.setattr(*setting)
        now, found = run(sites.make_seed(folder / "seed")), []
        for name, times in (("small", 1), ("large", TIMES)):
            data = folder / name
            sites.grow(folder / "seed", data, now, games=GAMES * times, seeds=SEEDS * times)
            found.append(run(steps_on(data, now)))
        return found


def test_nothing_takes_more_steps_on_a_larger_site(played):
    (_, few), (_, many) = played
    grown = {name: (few[name], many[name]) for name in few if many[name] > 1.2 * few[name] + 30}
    assert grown.keys() == GROWS, grown


def test_every_route_message_and_job_is_measured(played):
    site, costs = played[0]
    assert coverage.left_out(site.app, site.jobs, costs) == []
    dropped = ["/ws/me unseek", "GET /api/me", "job deadlines.forget_events"]
    assert coverage.left_out(site.app, site.jobs, costs.keys() - dropped) == dropped


def test_every_table_is_larger_on_the_larger_site(played, folder):
    def rows(name):
        with closing(sqlite3.connect(sites.settings_for(folder / name).file)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            counting = 'SELECT count(*) FROM "{}"'
            return {one: database.execute(counting.format(one)).fetchone()[0] for (one,) in tables}

    few, many = rows("small"), rows("large")
    assert {table for table in few if many[table] <= 3 * few[table]} <= PASSING | FIXED
