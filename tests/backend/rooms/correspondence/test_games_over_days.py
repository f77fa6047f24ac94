import pytest

from backend.rooms.clock import DAY
from backend.wire.lobby import Lobby
from backend.wire.rooms import Reason
from tests.backend.clients import eventually, ok, refusal


def test_my_games_puts_those_waiting_for_me_first_by_deadline(site):
    me = site.guest()
    home = me.home()
    theirs = site.game(me, clock={"days": 1}, moves=["h8"])
    untimed, slow, quick = (site.game(me, clock=days and {"days": days}) for days in (None, 7, 3))
    cards = home.settled().rooms
    assert [card.id for card in cards] == [quick.room, slow.room, untimed.room, theirs.room]
    assert [card.my_move for card in cards] == [True, True, True, False]
    assert cards[0].deadline == pytest.approx(quick.state.clocks.since + 3 * DAY, abs=0.01)
    theirs.play("h9")
    first = home.settled().rooms[0]
    assert (first.id, first.moves, first.my_move) == (theirs.room, ("h8", "h9"), True)


def test_challenges_wait_for_two_weeks_with_their_host_away(site):
    host, friend = site.guest(), site.guest()
    posted = host.open_room(clock={"days": 3}, listed=True)
    named, declined = (host.open_room(clock={"days": 3}, opponent=friend.name) for _ in range(2))
    ok(friend.act(declined, "close"))
    assert host.look(declined).reason is Reason.DECLINED
    site.server.skip(13 * DAY)
    assert posted in [card.id for card in ok(friend.get("/lobby"), Lobby).open]
    assert [card.id for card in friend.home().settled().challenges] == [named]
    site.server.skip(DAY)
    for room in (posted, named):
        eventually(lambda room=room: host.look(room).reason is Reason.EXPIRED)
        assert refusal(friend.join(room)) == "room_closed"
    assert friend.notices() == []


def test_each_turn_has_one_reminder_when_a_fifth_of_its_time_is_left(site):
    game = site.game(clock={"days": 1}, moves=["h8"])
    # This one is reminded first, which shows that the sweep has passed the other by.
    site.server.skip(600)
    later = site.game(clock={"days": 1}, moves=["h8"])
    site.server.skip(0.8 * DAY - 600)
    eventually(lambda: game.opponent.notices() == [("time_low", game.room)])
    assert later.opponent.notices() == [("your_move", later.room)]
    game.opponent.enter(game.room).close()
    site.server.skip(600)
    eventually(lambda: later.opponent.notices() == [("time_low", later.room)])
    assert game.opponent.notices() == []
    game.play("h9")
    site.server.skip(0.8 * DAY)
    eventually(lambda: game.host.notices() == [("time_low", game.room)])


def test_a_move_kept_offline_learns_whether_it_was_made(site):
    game = site.game(clock={"days": 1}, moves=["h8", "h9"])
    me, room, first = game.host, game.room, game.state.game
    assert ok(me.move(room, 0, "h8", game=first))["moves"] == ["h8", "h9"]
    assert refusal(me.move(room, 0, "a1", game=first)) == "wrong_ply"
    game.play("h10")
    assert refusal(me.move(room, 2, "a1", game=first)) == "wrong_turn"
    ok(game.opponent.act(room, "resign"))
    ok(me.move(room, 2, "h10", game=first))
    assert refusal(me.move(room, 4, "a1", game=first)) == "game_over"
