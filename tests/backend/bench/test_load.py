"""A miniature of `caro bench --server`. It asserts nothing about speed."""

import json
import re
import subprocess
import time
from collections import Counter

import psycopg
import pytest

from backend.bench.load import live
from backend.bench.load.games import MOVES, Client
from backend.bench.load.mix import page_socket
from backend.bench.load.mix.page_requests import PageRequests
from backend.bench.load.mix.population import populate
from backend.bench.load.mix.run import Plan
from backend.bench.load.mix.run import measure as measure_mix
from backend.bench.load.mix.scene import Scene
from backend.bench.load.mix.scripts import script_of
from backend.bench.load.servers import new_site, running_nodes, running_site, settings_from
from backend.errors import CommandError
from engine.rules import Game, Outcome, Side
from tests.loops import run
from tests.server import CARO, Server
from tests.services import Redis
from web.py.online.backoff import Backoff

pytestmark = pytest.mark.slow

TINY = "--games 4 --plies 3 --pause 100 --spectators 5 --homes --stored 10000 --rounds 1"
TINY += " --visitors 5 --seekers 10"


def test_it_measures_everything_on_data_of_its_own(tmp_path):
    command = [CARO, "bench", "--server", *TINY.split()]
    environment = Server(tmp_path / "data").environment
    said = subprocess.check_output(command, env=environment, text=True, timeout=300)
    assert re.findall(r"(?m)^(\w+):", said) == [
        "mix",
        "live",
        "rate",
        "memory",
        "growth",
        "deletion",
        "lobby",
        "matching",
    ]
    assert said.count("errors: none") == 8
    for line in (
        "to the opponent",
        "to a spectator",
        "all reconnect",
        "processor time for a move, the relay / Caro",
        "Caro / the relay",
        "job deadlines.meet_deadlines",
        "the visitors",
    ):
        assert f"  {line}: " in said
    assert not (tmp_path / "data").exists()


def test_two_nodes_leave_the_database_as_it_was_and_spare_a_site(postgres, monkeypatch):
    async def measure():
        async with running_site(2) as nodes:
            return await live.measure(nodes, games=4, spectators=4, plies=3, pause=0.1, homes=True)

    url = postgres.new_database()
    with Redis() as redis, psycopg.connect(url, autocommit=True) as database:
        monkeypatch.setenv("CARO_DATABASE_URL", url)
        monkeypatch.setenv("CARO_REDIS_URL", redis.url)
        found = run(measure())
        assert (len(found.to_opponent), len(found.to_spectators), found.errors) == (12, 12, {})
        assert not database.execute("SELECT FROM pg_tables WHERE tablename = 'room'").rowcount
        database.execute("CREATE TABLE person ()")
        with pytest.raises(CommandError, match="has a site"):
            run(measure())


def test_the_mix_plays_on_through_endings_rematches_seeks_and_a_restart():
    found = run(measure_mix(Plan(games=24, visitors=4, spectators=4, plies=40, pause=0.1)))
    assert not found.errors
    assert found.delays
    kinds = {"games ended", "rematches", "seeks", "pairings", "chat messages", "requests"}
    assert kinds <= set(+found.done)


def test_the_mix_meets_the_limits_and_counts_refusals_and_stalls():
    async def overdo():
        scene = Scene(pause=1, playing={"stuck": time.monotonic() - 60, "busy": time.monotonic()})
        async with new_site(None, limits=True) as site:
            site["CARO_LIMITS"] = "requests=2 per hour"
            _, (account,) = await populate(settings_from(site), games=0, others=1, pause=1)
            async with running_nodes(site, None) as scene.servers:
                requests = PageRequests(scene, scene.new_origin(), account)
                await requests.enter_lobby()
            await requests.enter_lobby()
        scene.count_stalled()
        return scene.errors

    assert run(overdo()) == {
        "request refused (me/opponents)": 1,
        "request not answered": 3,
        "game stalled": 1,
    }


def test_a_scripted_game_is_legal_and_ends_no_sooner_than_its_last_move():
    outcomes = {Game.new(moves=script_of(str(game)).moves).outcome for game in range(40)}
    assert outcomes == {None, Outcome.won_by(Side.X), Outcome.won_by(Side.O)}


@pytest.mark.parametrize("quiet", [page_socket.URGENT, page_socket.USUAL])
@pytest.mark.parametrize("failures", [0, 1, 3, 10])
def test_the_mix_waits_as_long_as_the_page_does(quiet, failures):
    page = Backoff(urgent=quiet == page_socket.URGENT, failures=failures)
    assert page.quiet_seconds == quiet
    assert page.answer_seconds == page_socket.answer_seconds(quiet, failures)
    assert 0.5 <= page.fail() / page_socket.longest_wait(quiet, failures) <= 1


def test_its_game_never_ends():
    assert Game.new(moves=MOVES).outcome is None


def test_a_client_counts_what_goes_wrong():
    async def hear(*messages):
        errors = Counter()
        client = Client(errors)
        for message in messages:
            client.hear(message and json.dumps(message).encode())
        return errors

    first = {"type": "move", "ply": 0, "point": MOVES[0]}
    errors = run(hear(first, first, {"type": "error", "error": "unavailable"}, None))
    assert errors == {"wrong move": 1, "unavailable": 1, "socket closed": 1}
