import pytest

from backend.wire.rooms import Status
from engine.openings.rule import Opening
from tests.backend.clients import eventually, ok
from tests.names import unique
from web.py.lobby import hosting, waiting

LOOKING = "Looking for an opponent"


@pytest.fixture
def site(tmp_path):
    """Of its own, since whatever another test has left waiting would be taken or offered."""
    from tests.backend.clients import Site
    from tests.server import Server

    server = Server(tmp_path / "data", time_travel=True, CARO_RATE_LIMITS="off")
    with server, Site(server) as site:
        yield site
        assert server.log == ""


def is_seeking(tab):
    return "unseek" in tab.markup("header")


def seeks(site):
    return ok(site.stranger.get("/lobby"))["seeks"]


def test_a_seek_follows_the_player_everywhere_and_calls_without_taking_them_away(site, open_tab):
    me = site.guest()
    tab = open_tab("online", user=me).press("seek-size", 10).press("seek-openings")
    tab.press("seek-opening", "balanced").press("close").press("seek", 3).sees(LOOKING)
    tab.until(lambda: seeks(site))
    tab.go("puzzles")
    reloaded = open_tab("learn", user=me)
    reloaded.until(lambda: is_seeking(reloaded) and is_seeking(tab))

    visitor = open_tab("online").sees(me.name, "page").sees("2 online")
    visitor.press("accept-game").submit("nickname", name=unique())
    room = visitor.address.removeprefix("room/")
    settings = me.look(room).settings
    assert (settings.size, settings.clock.per_move, settings.opening) == (10, 60, Opening.BALANCED)

    for each in (tab, reloaded, open_tab("learn", user=me)):
        each.sees("Your game has started.", "notice")
        assert (each.links("notice"), is_seeking(each)) == ([f"#/room/{room}"], False)
    assert tab.address == "puzzles"
    assert not tab.go(f"room/{room}").go("puzzles").text("notice")
    ok(me.act(room, "abort"))
    reloaded.until(lambda: not reloaded.text("notice"))


def test_a_seek_outlasts_a_lost_connection_and_any_tab_cancels_it(site, open_tab):
    me = site.guest()
    tab = open_tab("online", user=me).sees("1 online")
    network = tab.browser.network

    def reconnect():
        network.is_cut = False
        tab.do(lambda: tab.browser.fire("online"))

    tab.do(network.cut).sees("Reconnecting…").press("seek", 0).sees(LOOKING)
    reconnect()
    (seek,) = tab.until(lambda: seeks(site))
    tab.do(network.cut).until(lambda: not seeks(site))
    reconnect()
    assert tab.until(lambda: seeks(site)) == [seek]

    other = open_tab("learn", user=me).press("unseek")
    tab.until(lambda: not is_seeking(tab))
    other.do(other.browser.network.cut)
    tab.press("seek", 0).until(lambda: seeks(site) and tab.app.shared(waiting.HomeFeed).home.seek)
    tab.do(network.cut).until(lambda: not seeks(site))
    site.server.skip(301)
    eventually(lambda: not site.sql("SELECT 1 FROM seek"))
    reconnect()
    assert not is_seeking(tab.sees("the search has stopped"))


def test_the_nearest_game_is_offered_to_a_seeker_and_to_a_host(site, open_tab, monkeypatch):
    monkeypatch.setattr(waiting, "OFFER_AFTER", 0)
    monkeypatch.setattr(waiting, "OFFER_AGAIN_AFTER", 0)
    near, far = site.guest(), site.guest()
    near.open_room(listed=True, clock={"seconds": 300})
    room = far.open_room(listed=True, size=20)
    tab = open_tab("online", user=site.guest()).press("seek", 0).go("learn")
    tab.sees(near.name, "notice").press("pass-game").sees(far.name, "notice").press("accept-game")
    assert tab.address == f"room/{room}"
    tab.until(lambda: not is_seeking(tab))

    host = site.guest()
    own = host.open_room(listed=True, clock={"seconds": 240})
    open_tab(f"room/{own}", user=host).sees(near.name, "notice").press("accept-game")
    assert host.look(own).status is Status.CLOSED


def test_a_host_waits_on_any_screen_as_a_seeker_does(site, open_tab):
    host = site.guest()
    room = host.open_room(listed=True)
    tab = open_tab(f"room/{room}", user=host).sees("Looking for an opponent").go("learn")
    tab.until(lambda: site.sql("SELECT looking FROM visit") == [(False,)])
    assert is_seeking(tab)
    assert host.look(room).seats[0].away_since is None
    assert "Nobody is waiting" not in tab.go("online").sees("1 online").text("page")
    tab.press("unseek").until(lambda: not is_seeking(tab))
    assert host.look(room).status is Status.CLOSED

    room = host.open_room(listed=True)
    tab.go("learn").until(lambda: is_seeking(tab))
    ok(site.guest().join(room))
    assert not is_seeking(tab.sees("Your game has started.", "notice"))
    tab.until(lambda: not site.sql("SELECT 1 FROM visit"))


def test_a_room_that_was_left_long_ago_is_not_brought_back(site, open_tab):
    host = site.guest()
    host.open_room(listed=True)
    site.server.skip(hosting.RESUMED_WITHIN + 1)
    assert not is_seeking(open_tab("online", user=host).sees("My games"))


def test_two_hosts_of_the_same_game_get_it_unasked(site, open_tab, monkeypatch):
    monkeypatch.setattr(waiting, "OFFER_AFTER", 0)
    me = site.guest()
    theirs = site.guest().open_room(listed=True, side="o")
    site.guest().open_room(listed=True, side="x")
    site.guest().open_room(listed=True, side="o", spectators=False)
    own = me.open_room(listed=True, side="x")
    tab = open_tab(f"room/{own}", user=me)
    tab.until(lambda: tab.address == f"room/{theirs}")
    assert (me.look(own).status, me.look(theirs).status) == (Status.CLOSED, Status.PLAYING)


def test_a_challenge_that_begins_is_not_taken_for_the_answer_to_a_seek(site, open_tab):
    me = site.guest()
    tab = open_tab("online", user=me).press("seek", 0)
    tab.until(lambda: seeks(site))
    site.game(opponent=me)
    assert tab.sees("Your game has started.", "notice").address == "online"


def test_the_lobby_follows_a_game_without_asking_and_rests_when_it_is_left(site, open_tab):
    tab = open_tab("online").sees("No games to watch")
    game = site.game(listed=True)
    empty = tab.sees("2 playing").sees(game.host.name).markup("page")
    assert f"#/room/{game.room}" in tab.links("page")
    game.play("h8")
    tab.until(lambda: tab.markup("page") != empty)
    tab.go("learn").until(lambda: ok(site.stranger.get("/lobby"))["counts"]["online"] == 2)


def test_a_tournaments_game_calls_a_seeker_instead_of_answering_them(site, open_tab):
    me, organiser = site.guest(), site.account()
    terms = {"name": "Cup", "kind": "swiss", "rounds": 1, "size": 15, "clock": {"per_move": 60}}
    path = f"/tournaments/{ok(organiser.post('/tournaments', **terms))['id']}"
    tab = open_tab("online", user=me).press("seek", 3)
    tab.until(lambda: seeks(site))
    for player in (me, organiser):
        ok(player.post(f"{path}/join"))
    ok(organiser.post(f"{path}/rounds"))
    tab.sees("Your game has started.", "notice").until(lambda: not is_seeking(tab))
    assert tab.address == "online"
    assert not tab.press("dismiss-call").text("notice")


def test_a_lobby_that_has_never_answered_says_to_check_the_connection(site, open_tab):
    tab = open_tab("learn")
    tab.do(tab.browser.network.cut).go("online")
    assert "Reconnecting…" not in tab.sees("Check your connection").text()
