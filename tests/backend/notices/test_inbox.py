import pytest

from backend.wire.lobby import Paired
from backend.wire.notices import Notice, NoticePreferences
from tests.backend.clients import ok, refusal


def test_a_newer_notice_replaces_the_older_for_its_game(site):
    host, friend = site.guest(), site.guest()
    room = host.open_room(opponent=friend.name, side="x")
    (notice,) = ok(friend.get("/me/notices"), list[Notice])
    assert (notice.kind.value, notice.other.name, notice.read) == ("challenge", host.name, False)
    for step, hosts, friends in [
        (lambda: friend.join(room), ["joined"], []),
        (lambda: host.move(room, 0, "h8"), [], ["your_move"]),
        (lambda: host.act(room, "takeback"), [], ["offer", "your_move"]),
        (lambda: friend.act(room, "takeback"), ["your_move"], []),
        (lambda: friend.act(room, "resign"), ["game_over"], ["game_over"]),
        (lambda: friend.act(room, "rematch"), ["offer", "game_over"], ["game_over"]),
        (lambda: host.act(room, "rematch"), [], ["your_move"]),
    ]:
        ok(step())
        assert [[kind for kind, _ in one.notices()] for one in (host, friend)] == [hosts, friends]


def test_home_counts_what_is_unread(site):
    me = site.guest()
    home = me.home()
    older, newer = (site.game(opponent=me, moves=["h8"]) for _ in range(2))
    assert home.settled().unread == 2
    assert me.notices() == [("your_move", newer.room), ("your_move", older.room)]
    ok(me.post("/me/notices/read", until=ok(me.get("/me/notices"))[1]["at"]))
    assert [notice["read"] for notice in ok(me.get("/me/notices"))] == [False, True]
    assert home.settled().unread == 1
    me.enter(newer.room)
    assert (home.settled().unread, me.notices()) == (0, [("your_move", older.room)])


def test_a_hidden_tab_neither_clears_notices_nor_stops_them(site):
    game = site.game(moves=["h8"])
    me = game.opponent
    tab = me.enter(game.room, visible=False)
    assert me.notices() == [("your_move", game.room)]
    game.play("h9", "h10")
    assert me.notices() == [("your_move", game.room)]
    tab.send("look", visible=True)
    tab.settled()
    assert me.notices() == []
    game.play("h11", "h12")
    assert me.notices() == []


def test_a_challenge_that_is_cancelled_or_blocked_leaves_the_inbox(site):
    me, host = site.guest(), site.guest()
    cancelled, blocked = (host.open_room(opponent=me.name) for _ in range(2))
    ok(host.act(cancelled, "close"))
    assert me.notices() == [("challenge", blocked)]
    ok(me.ignore(host, "block"))
    assert me.notices() == []


def test_quick_pairing_makes_no_notice(site):
    players = [site.guest(), site.guest()]
    homes = [player.home() for player in players]
    for home in homes:
        home.send("seek", clock={"per_move": 1234})
    homes[0].next(Paired)
    assert [player.notices() for player in players] == [[], []]


@pytest.mark.parametrize(
    "bad",
    [
        {"quiet": {"start": 0, "end": 1440, "zone": "UTC"}},
        {"quiet": {"start": 60, "end": 60, "zone": "UTC"}},
        {"quiet": {"start": 0, "end": 60, "zone": "Asia"}},
        {"quiet": {"start": 0, "end": 60, "zone": "../UTC"}},
        {"language": "*"},
    ],
)
def test_bad_preferences_change_nothing(site, bad):
    me = site.guest()
    ok(me.put("/me/notices/preferences", joined=False))
    assert refusal(me.put("/me/notices/preferences", **bad)) == "bad_preferences"
    kept = ok(me.get("/me/notices/preferences"), NoticePreferences)
    assert kept == NoticePreferences(joined=False)
