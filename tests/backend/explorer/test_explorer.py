import time

import pytest

from backend.bench.growth import past, sites
from backend.cluster.node import Node
from backend.database.current import DB
from backend.database.opening import open_database
from backend.explorer import counting, positions
from backend.wire.explorer import Explored, PlayedMove, Tally
from engine.rules import Board
from tests.backend.clients import Site, eventually, ok, on_one_database, refusal
from tests.loops import run
from tests.released.past import RELEASES, restored


def explored(site, moves="", size=15):
    return ok(site.stranger.get("/explorer", size=size, moves=moves), Explored)


def all_counted(site):
    eventually(lambda: not site.sql("SELECT 1 FROM game WHERE NOT explored"))


def resigned(site, moves, loser, **settings):
    game = site.game(moves=moves.split(), **settings)
    ok(game.players["xo".index(loser)].act(game.room, "resign"))
    return game.state.game


def test_images_and_transpositions_count_together_and_shifted_games_do_not(site):
    ids = [
        resigned(site, "b3 c5 d4 e9", "o", size=20),
        resigned(site, "s3 r5 q4 p9", "x", size=20),
        resigned(site, "d4 c5 b3 e9", "o", size=20),
    ]
    drawn = site.game(moves=["c2", "e3", "d4", "a1"], size=20).agree("draw").game
    resigned(site, "c3 d5 e4 f9", "o", size=20)
    site.game(moves=["b3", "c5", "d4", "e9"], size=20)
    all_counted(site)

    found = explored(site, "b3,c5,d4", 20)
    assert found.tally == Tally(2, 1, 1)
    assert found.moves == (PlayedMove("e9", Tally(2, 0, 1)), PlayedMove("a1", Tally(0, 1, 0)))
    assert [game.id for game in found.games] == [ids[2], drawn, ids[1], ids[0]]
    assert [each.move for each in explored(site, "b18,c16,d17", 20).moves] == ["e12", "a20"]
    assert explored(site, "b3,c5,d4", 15) == Explored(Tally(), (), ())


def test_dealt_stones_are_no_ones_moves(site):
    game = site.game(size=10, opening="balanced")
    dealt = game.state.moves
    ok(game.play("a1", "a2").host.act(game.room, "resign"))
    all_counted(site)
    assert explored(site, ",".join(dealt), 10).tally.games == 1
    before = explored(site, ",".join(dealt[:-1]), 10)
    assert game.state.game not in [each.id for each in before.games]


@on_one_database
@pytest.mark.parametrize(
    "query",
    [{"size": 19}, {"moves": "h8,h8"}, {"moves": "h8 i9"}, {"moves": "t20"}, {"moves": "a1," * 12}],
)
def test_a_position_that_cannot_be_is_refused(site, query):
    assert refusal(site.stranger.get("/explorer", **query)) == "malformed"


def test_games_of_an_earlier_release_are_counted_once_however_often_it_starts(tmp_path):
    server = restored(RELEASES[0], tmp_path / "data")
    for _ in range(2):
        with server, Site(server) as site:
            all_counted(site)
            games = site.sql("SELECT 1 FROM game WHERE size = 15 AND moves != ''")
            assert explored(site).tally.games == len(games) > 0


def test_a_backlog_is_counted_once(tmp_path, monkeypatch):
    monkeypatch.setattr(counting, "_PAUSE_SECONDS", 0)
    node = Node(sites.settings_for(tmp_path), time.time)

    async def check():
        async with open_database(node.settings, serving=True):
            await node.write(past.add_regular)
        past.fill(node.settings.file, 200, node.now())
        async with open_database(node.settings):
            await node.write(lambda _: DB.run("UPDATE game SET explored = FALSE"))
            stale = await DB.run(counting.WAITING, counting.BATCH)
            await counting.count_games(node)
            # As another node would, which had read the same games.
            await node.write(counting.count, stale)
            stored = len(await DB.run("SELECT 1 FROM game"))
            assert (await positions.explore(Board())).tally.games == stored > 5 * counting.BATCH

    run(check())
