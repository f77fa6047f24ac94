"""Each fault strikes while moves are on their way. `Crowd.finish` then checks everything."""

import json
import resource
import socket
import sqlite3
import time
from contextlib import closing

import psycopg
import pytest

from backend.cluster.heartbeat import STALL
from backend.rooms.clock import runs_out_at
from engine.rules import Side
from tests.backend.clients import Site, eventually
from tests.backend.cluster.cluster import at, running_cluster, waiting_for_locks
from tests.backend.cluster.crowd import PLIES, Crowd
from tests.backend.cluster.entrants import Entrants
from tests.server import Server
from tests.services import Postgres

pytestmark = pytest.mark.slow

REDIS_AWAY_FOR = 10
OPENING = ["h8", "h9"]


@pytest.fixture(scope="module")
def own_cluster(tmp_path_factory):
    with (
        Postgres() as postgres,
        running_cluster(tmp_path_factory.mktemp("faults"), postgres) as cluster,
    ):
        yield cluster


@pytest.fixture
def cluster(own_cluster):
    yield own_cluster
    own_cluster.close_sockets()


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults") / "data") as server, Site(server) as site:
        yield site


def flag_falls_at(game):
    return runs_out_at(game.state.clocks, Side.X)


def abandon_a_move(game):
    """Sends X's first move over HTTP, and hangs up."""
    body = json.dumps({"ply": 0, "point": "h8"})
    head = f"POST /api/rooms/{game.room}/moves HTTP/1.1\r\nHost: caro\r\n"
    head += f"Authorization: Bearer {game.host.token}\r\nContent-Length: {len(body)}\r\n\r\n"
    connection = socket.create_connection(("127.0.0.1", game.host.site.server.port))
    connection.sendall((head + body).encode())
    return connection.close


def test_a_node_is_killed(cluster):
    one, two = cluster.sites
    game, seeker = one.game(moves=OPENING, clock={"seconds": 3600}), two.guest()
    staying, watcher = game.host.enter(game.room), at(one, seeker).home()
    at(two, game.opponent).enter(game.room)
    seeker.home().send("seek", size=10)
    watcher.until(lambda home: home.seek)
    staying.until(lambda state: state.seats[1].away_since is None)
    flag = flag_falls_at(game)
    with Crowd(one, two) as crowd:
        two.server.kill()
        crowd.play_to(PLIES - 4)
        staying.until(lambda state: state.seats[1].away_since)
        watcher.until(lambda home: not home.seek)
        eventually(lambda: len(one.sql("SELECT 1 FROM presence WHERE person = ?", seeker.id)) == 1)
        assert "A node has died" in one.server.log
        # The site was never down, so neither the death nor the start gives any time back.
        cluster.skip(600)
        now = one.server.now
        eventually(lambda: one.sql("SELECT 1 FROM pulse WHERE at >= ?", now))
        two.server.start()
        crowd.finish()
    assert flag_falls_at(game) == pytest.approx(flag, abs=300)
    assert staying.settled().seats[0].away_since is None


def test_redis_stops(cluster):
    one, two = cluster.sites
    leaver, seekers = one.guest(), [site.guest().home() for site in cluster.sites]
    elsewhere = at(two, leaver).home()
    elsewhere.settled()
    with Crowd(one, two) as crowd:
        cluster.redis.stop()
        back_at = time.monotonic() + REDIS_AWAY_FOR
        eventually(lambda: one.health() == two.health() == "degraded")
        assert leaver.delete("/sessions").is_success
        for seeker in seekers:
            seeker.send("seek", size=20)
        one.guest().open_room()
        crowd.play_to(PLIES - 4)
        time.sleep(max(0, back_at - time.monotonic()))
        assert [client.connections for client in crowd.clients] == [1] * len(crowd.clients)
        assert len(one.sql("SELECT 1 FROM seek")) == 2
        cluster.redis.start()
        crowd.finish()
    assert elsewhere.turned_away() == "sign_in_needed"
    for seeker in seekers:
        seeker.until(lambda home: home.rooms)


def test_postgres_restarts(cluster):
    one, two = cluster.sites
    waiting = one.game(moves=OPENING, clock={"per_move": 3600})
    flag = flag_falls_at(waiting)
    with Crowd(one, two) as crowd:
        one.close_database()
        cluster.postgres.stop()
        stopped = time.time()
        crowd.limit = PLIES - 4
        eventually(lambda: one.health() == two.health() == "unavailable")
        time.sleep(STALL + 2)
        outage = time.time() - stopped
        cluster.postgres.start()
        crowd.finish()
        assert any(client.refusals["unavailable"] for client in crowd.clients)
    assert flag_falls_at(waiting) >= flag + outage
    assert cluster.postgres.password not in one.server.whole_log


def test_every_socket_drops_at_once(cluster, small_site):
    for sites in (cluster.sites, [small_site]):
        with Crowd(*sites) as crowd:
            crowd.wait(crowd.cut_all())
            crowd.limit = PLIES + 1
            crowd.wait(crowd.cut_all())
            crowd.finish()


def test_requests_are_cancelled_in_the_middle_of_postgres_transactions(cluster):
    one = cluster.one
    lone = one.game()
    with Crowd(*cluster.sites) as crowd:
        with psycopg.connect(one.server.database_url) as blocker:
            crowd.play_to(PLIES // 2)
            # A move has changed its room by the time that it comes to store its event.
            blocker.execute("LOCK TABLE event IN SHARE MODE")
            hang_up = abandon_a_move(lone)
            eventually(lambda: waiting_for_locks(blocker))
            crowd.limit = PLIES - 4
            # The crowd's moves may all be in one transaction.
            eventually(lambda: waiting_for_locks(blocker) > 1)
            hang_up()
            crowd.cut_all()
            # And some by the database itself.
            blocker.execute(
                "SELECT pg_cancel_backend(pid) FROM pg_stat_activity"
                " WHERE wait_event_type = 'Lock' ORDER BY query_start DESC LIMIT 1"
            )
        crowd.finish()
    assert lone.state.moves in [(), ("h8",)]
    assert len(one.sql("SELECT 1 FROM event WHERE room = ?", lone.room)) == lone.state.seq
    stuck = "SELECT 1 FROM pg_stat_activity WHERE state LIKE 'idle in transaction%'"
    eventually(lambda: not one.sql(stuck))


def test_requests_are_cancelled_while_sqlite_is_busy(small_site):
    lone = small_site.game()
    with Crowd(small_site) as crowd:
        with closing(sqlite3.connect(small_site.server.data / "caro.sqlite", 60)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            crowd.limit = PLIES - 4
            hang_up = abandon_a_move(lone)
            assert lone.state.moves == ()
            hang_up()
            crowd.wait(crowd.cut_all())
        crowd.finish()
    events = small_site.sql("SELECT 1 FROM event WHERE room = ?", lone.room)
    assert len(events) == lone.state.seq == 1 + len(lone.state.moves)


def test_the_disk_fills_under_sqlite(small_site):
    site, process = small_site, small_site.server.process.pid
    waiting = site.game(moves=OPENING, clock={"per_move": 3600})
    flag = flag_falls_at(waiting)
    with Crowd(site) as crowd:
        # No file may grow, the log included. A file system of the test's own would need root.
        limits = resource.prlimit(process, resource.RLIMIT_FSIZE)
        resource.prlimit(process, resource.RLIMIT_FSIZE, (0, limits[1]))
        crowd.limit = PLIES - 4
        eventually(lambda: site.health() == "unavailable")
        filled = time.time()
        assert waiting.host.move(waiting.room, 2, "a1").json() == {"error": "unavailable"}
        assert list(waiting.state.moves) == OPENING
        time.sleep(STALL + 2)
        outage = time.time() - filled
        resource.prlimit(process, resource.RLIMIT_FSIZE, limits)
        crowd.finish()
    assert flag_falls_at(waiting) >= flag + outage
    assert site.sql("PRAGMA integrity_check") == [("ok",)]


def test_the_only_node_is_killed_and_the_check_can_fail(small_site):
    with Crowd(small_site) as crowd:
        small_site.server.kill()
        small_site.server.start()
        crowd.finish()
        winner = crowd.games[0].players[1].id
        small_site.sql("UPDATE rating SET points = 1538, games = 2 WHERE person = ?", winner)
        with pytest.raises(AssertionError):
            crowd.check()
        small_site.sql("UPDATE rating SET points = 1520, games = 1 WHERE person = ?", winner)
        crowd.check()
        crowd.clients[0].told_moves.add((3, "b2"))
        with pytest.raises(AssertionError):
            crowd.check()


def test_tournaments_go_on_through_a_lost_node_and_a_lost_database(cluster):
    one, two = cluster.sites
    with Entrants(one, two) as entrants:
        two.server.kill()
        entrants.play_into_round(2)
        two.server.start()
        entrants.rounds_allowed += 1
        one.close_database()
        cluster.postgres.stop()
        eventually(lambda: one.health() == "unavailable")
        cluster.postgres.start()
        eventually(lambda: one.health() == two.health() == "ok")
        entrants.finish()


def test_tournaments_go_on_when_the_only_node_is_killed_and_the_check_can_fail(small_site):
    with Entrants(small_site) as entrants:
        small_site.server.kill()
        small_site.server.start()
        entrants.finish()
    small_site.sql("DELETE FROM part WHERE person = ?", entrants.swiss.players[0].id)
    with pytest.raises(AssertionError):
        entrants.check()
