"""The database of every release is served, backed up, moved and cleaned with nothing lost."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from backend.database.backup import back_up
from backend.privacy.retention import GUESTS_KEPT_FOR
from backend.rooms.clock import DAY
from backend.wire.events import Event
from tests.backend.clients import PASSWORD, Site, eventually, ok
from tests.released.past import RELEASES, at_its_time, lost, person, read, restored
from tests.server import Server
from tests.services import Postgres

pytestmark = pytest.mark.parametrize("release", RELEASES)


def check_answers(site, release):
    for asked in read(release, "answers")["asked"]:
        answer = ok(person(site, release, asked["by"]).request("GET", asked["path"]))
        assert lost(asked["answer"], answer, asked["path"]) == []
    for (body,) in site.sql("SELECT body FROM event"):
        msgspec.json.decode(body, type=Event)


def play_on(site, release):
    answers = read(release, "answers")
    me, rival, guest = (person(site, release, role) for role in ("account", "rival", "guest"))
    rooms = answers["rooms"]
    assert ok(rival.move(rooms["planned"], 1, "a1"))["moves"] == ["h8", "a1", "h9"]
    assert [who.id for who in guest.enter(rooms["live"]).call.admitted] == [rival.id]
    assert ok(me.act(rooms["live"], "draw"))["result"] == "draw"
    assert ok(rival.join(rooms["waiting"]))["status"] == "playing"
    assert ok(site.stranger.post("/handovers", **answers["handover"]))["user"]["id"] == me.id
    ok(site.sign_in(me.name))
    recovery = {"name": rival.name, "recovery_code": rival.recovery_code, "password": PASSWORD}
    ok(site.stranger.post("/recoveries", **recovery))


def test_it_is_served_as_it_was_and_its_games_go_on(release, tmp_path):
    with restored(release, tmp_path / "data") as server, Site(server) as site:
        check_answers(site, release)
        play_on(site, release)
        assert server.log == ""


@pytest.mark.slow
def test_a_backup_of_it_moves_to_postgres_with_every_row(release, tmp_path):
    old, copy = restored(release, tmp_path / "old"), tmp_path / "copy"
    # Any command that opens it brings it up to date, as `transfer` needs.
    assert old.caro("moderator", "list").returncode == 0
    copy.mkdir()
    back_up(old.data / "caro.sqlite", copy / "caro.sqlite")
    with Postgres() as postgres, closing(sqlite3.connect(old.data / "caro.sqlite")) as source:
        moved = Server(copy, time_travel=True, CARO_DATABASE_URL=postgres.new_database())
        assert moved.caro("transfer").returncode == 0
        with Site(moved) as site:
            for table in site.columns().keys() - {"migration"}:
                everything = f'SELECT * FROM "{table}"'
                assert set(site.sql(everything)) == set(source.execute(everything)), table
        with at_its_time(release, moved), Site(moved) as site:
            check_answers(site, release)
            play_on(site, release)


def test_a_year_later_its_guest_is_forgotten_in_every_table(release, tmp_path):
    server = restored(release, tmp_path / "data")
    server.skip(GUESTS_KEPT_FOR + DAY)
    with server, Site(server) as site:
        guest = person(site, release, "guest")
        eventually(lambda: not site.sql("SELECT 1 FROM person WHERE name = ?", guest.name))
        naming = {t for t in site.columns() if guest.id in str(site.sql(f'SELECT * FROM "{t}"'))}
        # Their opponents' games and notices keep the id, with no name.
        assert naming <= {"person", "part", "room", "event", "notice"}
        assert guest.name not in site.everything_stored()
        assert server.log == ""
