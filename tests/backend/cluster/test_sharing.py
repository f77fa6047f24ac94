"""Two nodes are one site. They began together, on an empty database."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from backend.cluster.rate_limits import Limit
from backend.database.opening import known_migrations
from backend.wire.elo import Rating
from backend.wire.events import Moved, State
from backend.wire.lobby import Paired
from backend.wire.sockets import Error
from backend.wire.voice import Signal
from tests.backend.clients import PASSWORD, eventually, ok, refusal, together
from tests.backend.cluster.cluster import at, running_cluster, waiting_for_locks
from tests.backend.lobby.watching import LobbySocket
from tests.backend.notices.push.service import Device, Service
from tests.names import unique


@pytest.fixture(scope="module")
def service():
    with Service() as service:
        yield service


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory, postgres, service):
    settings = {"CARO_PUSH_HOSTS": service.host, "CARO_METRICS_ADDRESS": "127.0.0.1:0"}
    with running_cluster(tmp_path_factory.mktemp("nodes"), postgres, **settings) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    yield shared_cluster
    shared_cluster.close_sockets()
    for site in shared_cluster.sites:
        assert '"level":"error"' not in site.server.log


def metrics_of(site):
    port = site.server.logged("Started")["metrics_port"]
    text = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, timeout=30).text
    families = text_string_to_metric_families(text)
    return {
        (one.name, *one.labels.values()): one.value for kind in families for one in kind.samples
    }


def overlapping(cluster, table, *calls):
    """None of `calls` may write to `table` until all have read what they will."""
    with psycopg.connect(cluster.one.server.database_url) as gate:
        gate.execute(f"LOCK TABLE {table} IN SHARE MODE")

        with ThreadPoolExecutor(len(calls)) as pool:
            answers = []
            # One after another, or moves that came together would share a transaction.
            for call in calls:
                answers.append(pool.submit(call))
                eventually(lambda: waiting_for_locks(gate) >= len(answers))
            gate.rollback()
            return [answer.result() for answer in answers]


def test_the_migrations_ran_once_and_the_keys_are_shared(cluster):
    ran = [name for (name,) in cluster.one.sql("SELECT name FROM migration")]
    assert sorted(ran) == sorted(known_migrations())
    assert len({ok(site.stranger.get("/push/key"))["key"] for site in cluster.sites}) == 1


def test_moves_chat_presence_and_signals_cross(cluster):
    game = cluster.one.game()
    host, opponent = game.host.enter(game.room), at(cluster.two, game.opponent).enter(game.room)
    host.until(lambda state: state.seats[1].away_since is None)
    host.send("move", ply=0, point="h8")
    assert opponent.next(Moved).point == "h8"
    opponent.send("chat", text="ສະບາຍດີ")
    assert host.until(lambda state: state.chat).chat[0].text == "ສະບາຍດີ"
    host.join_call("host")
    opponent.join_call("opponent")
    host.send("signal", peer="opponent", data="offer")
    assert opponent.next(Signal) == Signal("host", "offer")
    opponent.close()
    host.until(lambda state: state.seats[1].away_since)
    ok(at(cluster.two, game.host).delete("/sessions"))
    assert host.turned_away() == "sign_in_needed"


def test_seekers_on_two_nodes_are_paired_once(cluster):
    homes = [site.guest().home() for site in cluster.sites * 3]
    for home in homes:
        home.send("seek", size=10)
    rooms = [home.next(Paired).room for home in homes]
    assert [rooms.count(room) for room in rooms] == [2] * 6
    for home in homes:
        assert len(home.until(lambda state: state.rooms).rooms) == 1


def test_a_seek_shows_on_the_other_node_and_one_of_all_who_accept_it_gets_it(cluster):
    seeker, viewer = cluster.one.guest(), LobbySocket(cluster.two.stranger)
    home = seeker.home()
    home.send("seek", clock={"per_move": 77})
    path = f"/lobby/{viewer.game_of(seeker).id}/accept"
    takers = [site.guest() for site in cluster.sites * 3]
    answers = together(*(partial(taker.post, path) for taker in takers))
    assert [ok(one)["id"] for one in answers if one.is_success] == [home.next(Paired).room]
    assert {refusal(one) for one in answers if not one.is_success} == {"no_such_seek"}
    viewer.until_without(seeker)


def test_rate_limits_are_counted_together(cluster):
    sites = cycle(cluster.sites)
    for _ in range(Limit.GUESSES.rate.amount):
        assert refusal(next(sites).sign_in("no one")) == "wrong_credentials"
    for site in cluster.sites:
        assert refusal(site.sign_in("no one")) == "rate_limited"


def test_each_deadline_and_push_is_handled_once(cluster, service):
    game = cluster.one.game(rated=True, clock={"per_move": 600}, moves=["h8", "h9"])
    x, o = game.players
    devices = [Device(service, player) for player in (x, o)]
    with psycopg.connect(cluster.one.server.database_url) as gate:
        # So that both nodes take up the deadline.
        gate.execute("LOCK TABLE game IN SHARE MODE")
        cluster.skip(602)
        eventually(lambda: waiting_for_locks(gate) >= 2)
    for device in devices:
        assert device.next().payload["title"] == "Game over"
        eventually(lambda device=device: not device.waiting())
        assert device.arrived.empty()
    assert [player.profile()["ratings"]["live"] for player in (x, o)] == [1480, 1520]
    assert len(ok(x.get("/games", user=x.id))["games"]) == 1


def test_one_of_those_who_race_for_a_seat_or_a_name_gets_it(cluster):
    room = cluster.one.guest().open_room()
    guests, name = [site.guest() for site in cluster.sites * 2], unique()
    answers = overlapping(cluster, "room", *(partial(guest.join, room) for guest in guests))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    upgrades = (partial(guest.post, "/accounts", name=name, password=PASSWORD) for guest in guests)
    answers = overlapping(cluster, "person", *upgrades)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_writes_that_share_no_row_still_see_each_other(cluster):
    """Each reads that there is no vacation, and adds one. Only serializability stops that."""
    player = cluster.one.guest()
    calls = (partial(at(site, player).put, "/me/vacation") for site in cluster.sites * 2)
    assert len({ok(answer)["until"] for answer in overlapping(cluster, "vacation", *calls)}) == 1
    assert len(cluster.one.sql("SELECT 1 FROM vacation WHERE person = ?", player.id)) == 1


def test_games_that_end_together_each_change_the_rating(cluster):
    loser = cluster.one.account()
    games = [cluster.one.game(loser, rated=True, moves=["h8", "h9"]) for _ in range(6)]
    resignations = (
        partial(at(site, loser).act, game.room, "resign")
        for site, game in zip(cycle(cluster.sites), games, strict=False)
    )
    assert all(answer.is_success for answer in overlapping(cluster, "rating", *resignations))
    rating = Rating()
    for _ in games:
        rating = rating.after(0, Rating())
    assert loser.profile()["ratings"]["live"] == rating.points


def test_moves_in_different_rooms_do_not_conflict_but_moves_in_one_do(cluster):
    games = [cluster.one.game() for _ in range(6)]
    for game in games:
        for player in (game.host, game.opponent):
            player.enter(game.room)

    def conflicts():
        return metrics_of(cluster.one)["caro_write_conflicts_total",]

    before = conflicts()
    moves = (partial(game.host.move, game.room, 0, "h8") for game in games)
    assert all(answer.is_success for answer in overlapping(cluster, "room", *moves))
    # As serializable writes, five would have lost.
    assert conflicts() - before < 5
    tabs = zip(cluster.sites, ("a1", "b1"), strict=True)
    rivals = (partial(at(site, game.opponent).move, game.room, 1, point) for site, point in tabs)
    answers = overlapping(cluster, "room", *rivals)
    assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_a_crowd_that_enters_at_once_is_counted_and_told_in_order(cluster):
    game = cluster.one.game()
    host = game.host.enter(game.room)
    knocks = (partial(site.stranger.knock, game.room) for site in cluster.sites * 12)
    for watcher in (host, *together(*knocks)):
        watcher.until(lambda state: state.watching == 24)
    assert sum(isinstance(message, State) for message in host.heard) == 1


def test_a_node_that_is_taken_for_dead_has_its_clients_connect_again(cluster):
    game = cluster.two.game()
    first = game.host.enter(game.room)
    cluster.one.sql("DELETE FROM node WHERE id = ?", cluster.two.server.logged("Started")["node"])
    assert first.next(Error).error.value == "unavailable"
    eventually(lambda: len(cluster.one.sql("SELECT 1 FROM node")) == 2)
    assert game.host.enter(game.room).state.seats[0].away_since is None


def test_metrics_have_a_port_of_their_own_and_name_no_one(cluster):
    site = cluster.one
    asked = "caro_requests_total", "GET", "/api/rooms/{room}", "200"
    game = site.game(moves=["h8"])
    game.host.enter(game.room)
    before = metrics_of(site)
    game.host.look(game.room)
    site.http.request("BREW", f"/api/{game.room}")
    after = metrics_of(site)
    assert after[asked] == before[asked] + 1
    assert after["caro_redis_up",] == 1
    assert after["caro_write_seconds_count",] >= 4
    assert game.room not in str(after)
    assert "BREW" not in str(after)
    eventually(lambda: metrics_of(site)["caro_sockets",] == 1)
    eventually(lambda: metrics_of(site)["caro_nodes",] == 2)
    for path in ("/metrics", "/api/metrics"):
        assert site.http.get(path).status_code == 404
