"""The page builds its home from changes. It must be the home that the server would send whole."""

from tests.backend.clients import X_WINS, ok
from web.py.online.home_feed import HomeFeed


def test_two_tabs_follow_the_changes_and_one_catches_up_after_a_lost_connection(site, open_tab):
    live = site.game(moves=X_WINS[:2], clock={"seconds": 3600})
    me, whole = live.host, live.host.home()
    steady, patchy = tabs = [open_tab("online", user=me) for _ in range(2)]

    def agree(*tabs, games, to_move):
        home = whole.settled()
        for tab in tabs:
            tab.until(lambda tab=tab: tab.app.shared(HomeFeed).home == home)
            rooms = {link for link in tab.links() if link.startswith("#/room/")}
            assert rooms >= {f"#/room/{game.room}" for game in games}
            assert tab.text().count("Your move") == to_move
        assert {card.id for card in home.rooms} == {game.room for game in games}

    agree(*tabs, games=[live], to_move=1)
    live.play(X_WINS[2])
    agree(*tabs, games=[live], to_move=0)

    patchy.do(patchy.browser.network.cut)
    slow = site.game(me, moves=["h8", "h9"], clock={"days": 1})
    live.play(X_WINS[3])
    agree(steady, games=[live, slow], to_move=2)
    patchy.browser.network.is_cut = False
    patchy.do(lambda: patchy.browser.fire("online"))
    agree(patchy, games=[live, slow], to_move=2)

    slow.play("a1")
    agree(*tabs, games=[live, slow], to_move=1)
    ok(live.opponent.act(live.room, "resign"))
    agree(*tabs, games=[slow], to_move=0)
