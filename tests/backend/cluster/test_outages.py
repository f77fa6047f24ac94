"""A player loses on time only for time in which they could have moved."""

import time

import pytest

from backend.cluster.outages import RECONNECT_GRACE
from backend.rooms import outage_steps
from backend.rooms.clock import DAY, runs_out_at
from backend.wire.events import Moved
from backend.wire.rooms import Reason, Status
from engine.rules import Side
from tests.backend.clients import eventually, ok
from tests.backend.cluster.cluster import at, running_cluster

pytestmark = pytest.mark.slow

OPENING = ["h8", "h9"]
MINUTES = {"seconds": 600}


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory, postgres):
    with running_cluster(tmp_path_factory.mktemp("outages"), postgres) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    yield shared_cluster
    shared_cluster.close_sockets()


def flag_falls_at(game):
    return runs_out_at(game.state.clocks, Side.X)


def has_beaten(site):
    now = site.server.now
    eventually(lambda: site.sql("SELECT 1 FROM pulse WHERE at >= ?", now))


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_after_a_restart_clocks_wait_and_stored_games_are_not_rewritten(own_site, ending):
    site = own_site
    live, slow = (site.game(moves=OPENING, clock=clock) for clock in (MINUTES, {"days": 1}))
    live.host.enter(live.room)
    site.server.skip(500)
    has_beaten(site)
    stored = site.sql("SELECT seq FROM room WHERE id = ?", slow.room)
    due = flag_falls_at(slow)
    getattr(site.server, ending)()
    site.server.skip(DAY / 2)
    site.server.start()

    waiting = live.opponent.enter(live.room).state
    assert waiting.clocks.paused_until > waiting.clocks.since
    assert waiting.clocks.left(Side.X, waiting.at) == pytest.approx(100, abs=RECONNECT_GRACE)
    for _ in range(2):
        returned = live.host.enter(live.room)
        back = returned.state
        assert back.clocks.paused_until <= back.at + outage_steps.RESUMES_AFTER
        returned.close()
        eventually(lambda: live.state.clocks.paused_until > waiting.clocks.paused_until - 1)

    assert site.sql("SELECT seq FROM room WHERE id = ?", slow.room) == stored
    assert flag_falls_at(slow) == pytest.approx(due + DAY / 2, abs=120)
    assert slow.host.home().until(lambda home: home.rooms).rooms[0].deadline > due + DAY / 3
    site.server.skip(0.75 * DAY)
    eventually(lambda: site.sql("SELECT seq FROM room WHERE id = ?", slow.room) != stored)
    assert slow.state.status is Status.PLAYING
    site.server.skip(0.3 * DAY)
    assert eventually(lambda: slow.state.reason) is Reason.TIME


def test_a_short_stall_is_refunded_and_shown_with_no_clock_rewritten(own_site):
    site = own_site
    moving, thinking = (site.game(moves=OPENING, clock=MINUTES) for _ in range(2))
    mover, watcher = moving.host.enter(moving.room), thinking.opponent.enter(thinking.room)
    moving.opponent.enter(moving.room)
    before, flag = moving.state, flag_falls_at(thinking)
    stored = site.sql("SELECT record FROM room WHERE id = ?", thinking.room)
    with site.server.frozen():
        had = before.clocks.left(Side.X, site.server.now)
        mover.send("move", ply=2, point="a1")
        # The stall is the fault under test.
        time.sleep(3)
    assert mover.next(Moved).changes.clocks.x > had - 1
    watcher.until(lambda state: state.clocks.paused_until)
    assert flag_falls_at(thinking) >= flag + 3
    assert site.sql("SELECT record FROM room WHERE id = ?", thinking.room) == stored
    ok(thinking.host.move(thinking.room, 2, "a1"))
    assert watcher.until(lambda state: len(state.moves) == 3).clocks == thinking.state.clocks


@pytest.mark.parametrize("step", [3600, -3600])
def test_setting_the_systems_clock_costs_no_one_any_time(own_site, step):
    site = own_site
    games = [site.game(moves=moves, clock=MINUTES) for moves in (OPENING, [])]
    site.server.skew(step)
    has_beaten(site)
    eventually(lambda: games[0].state.at > site.server.now + step - 60)
    site.server.skip(200)
    running, unstarted = (game.state for game in games)
    assert running.status is unstarted.status is Status.PLAYING
    assert running.clocks.left(Side.X, running.at) == pytest.approx(400, abs=60)
    site.server.skip(500)
    assert eventually(lambda: games[0].state.reason) is Reason.TIME


def test_a_start_just_behind_another_keeps_the_outage_that_it_recorded(own_site):
    site = own_site
    game = site.game(moves=OPENING, clock=MINUTES)
    has_beaten(site)
    # The game is not touched between the two starts, so it has yet to be refunded.
    for skip, skew in [(5000, 120), (0, 0)]:
        site.server.kill()
        site.server.skip(skip)
        site.server.skew(skew)
        site.server.start()
    state = game.host.enter(game.room).state
    assert state.clocks.left(Side.X, state.at) > 500


def test_a_node_whose_clock_is_fast_keeps_the_sites_time(cluster):
    one, two = cluster.sites
    game = one.game(moves=OPENING, clock=MINUTES)
    two.server.skew(3600)
    eventually(lambda: one.sql("SELECT 1 FROM node WHERE clock_lead > 3000"))
    two.server.stop()
    two.server.start()
    seen = at(two, game.host).look(game.room)
    assert seen.at == pytest.approx(one.server.now, abs=60)
    assert ok(at(two, game.host).move(game.room, 2, "a1"))["clocks"]["x"] > 500
    two.server.skew(0)


def test_a_frozen_node_pauses_its_own_games_and_no_others(cluster):
    one, two = cluster.sites
    cut_off, apart = (one.game(moves=OPENING, clock=MINUTES) for _ in range(2))
    at(two, cut_off.host).enter(cut_off.room)
    opponent = cut_off.opponent.enter(cut_off.room)
    apart.host.enter(apart.room)
    flag = flag_falls_at(apart)
    with two.server.frozen():
        had = opponent.state.clocks.left(Side.X, one.server.now)
        opponent.until(lambda state: state.clocks.paused_until)
        cluster.skip(700)
        assert eventually(lambda: apart.state.reason) is Reason.TIME
        assert apart.state.at >= flag
        again = cut_off.host.enter(cut_off.room)
        again.send("move", ply=2, point="a1")
        assert again.next(Moved).changes.clocks.x > had - 30
    eventually(lambda: two.health() == "ok")
    assert cut_off.state.status is Status.PLAYING
