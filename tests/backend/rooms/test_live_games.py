from msgspec.structs import replace

from backend.wire.events import Moved
from backend.wire.rooms import Action, Reason, Status
from engine.rules import Outcome, Side
from tests.backend.clients import PASSWORD, X_WINS, eventually, ok, refusal


def test_two_play_a_rated_game_on_a_clock_while_a_third_watches(site):
    game = site.game(rated=True, clock={"seconds": 300, "increment": 2})
    users = [*game.players, site.stranger]
    sockets = [user.enter(game.room) for user in users]
    for ply, point in enumerate(X_WINS):
        sockets[ply % 2].send("move", ply=ply, point=point)
        assert [socket.next(Moved).point for socket in sockets] == [point] * 3
    end = sockets[2].state
    assert (end.result, end.reason, end.watching) == (Outcome.X, Reason.LINE, 1)
    assert [end.seat_on(side).rating_change for side in Side] == [20, -20]

    for socket in sockets[:2]:
        socket.send("act", action="rematch")
    again = sockets[0].until(lambda state: state.status is Status.PLAYING)
    assert again.may.side is Side.O
    assert (again.seat_on(Side.O).score, again.seat_on(Side.O).rating) == (1, 1520)
    for user, socket in zip(users, sockets, strict=True):
        assert replace(socket.settled(), at=0) == replace(user.look(game.room), at=0)


def test_a_wrong_move_gets_a_named_error_and_changes_nothing(site):
    game = site.game(size=10, moves=["e5", "e6"])
    x, o = game.players
    watcher = site.guest()
    sockets = {user: user.enter(game.room) for user in (x, o, watcher, site.stranger)}
    before = game.state.seq
    for user, ply, point, code in [
        (o, 2, "a1", "wrong_turn"),
        (o, 0, "e5", "wrong_turn"),
        (x, 0, "a1", "wrong_ply"),
        (x, -2, "e5", "wrong_ply"),
        (x, 2**70, "a1", "wrong_ply"),
        (x, 2, "e6", "point_taken"),
        (x, 2, "k1", "off_board"),
        (x, 2, "a11", "off_board"),
        (x, 2, "a0", "bad_point"),
        (x, True, "a1", "malformed"),
        (watcher, 2, "a1", "not_a_player"),
        (site.stranger, 2, "a1", "sign_in_needed"),
    ]:
        assert refusal(user.move(game.room, ply, point)) == code
        assert sockets[user].refused("move", ply=ply, point=point) == code
    assert game.state.seq == before
    assert refusal(x.move(x.open_room(), 0, "a1")) == "not_started"
    ok(o.act(game.room, "resign"))
    assert refusal(x.move(game.room, 2, "a1")) == "game_over"


def test_a_spectator_can_do_nothing_to_the_game(site):
    game = site.game(moves=["h8", "h9"])
    ok(game.host.act(game.room, "draw"))
    watching = site.guest().enter(game.room)
    before = watching.state
    assert (before.moves, before.code, before.may.actions) == (("h8", "h9"), None, {})
    for action in Action:
        assert watching.refused("act", action=action.value) == "not_a_player"
    assert watching.refused("configure", shared_chat=True) == "not_the_host"
    assert watching.refused("remove", user=game.host.id) == "not_the_host"
    assert watching.settled() == before


def test_a_game_is_lost_on_time_with_no_one_connected(site):
    game = site.game(moves=["h8", "h9"], clock={"per_move": 600})
    site.server.skip(602)
    assert eventually(lambda: game.state.reason) is Reason.TIME
    assert game.state.result is Outcome.O


def test_a_player_who_has_left_can_be_claimed_against(site):
    game = site.game(moves=["h8", "h9"])
    staying, leaving = (user.enter(game.room) for user in game.players)
    assert Action.CLAIM not in staying.settled().may.actions
    leaving.close()
    staying.until(lambda state: Action.CLAIM in state.may.actions)
    assert staying.refused("act", action="claim") == "not_allowed"
    site.server.skip(60)
    staying.send("act", action="claim")
    assert (staying.settled().result, staying.state.reason) == (Outcome.X, Reason.LEFT)


def test_the_host_removes_a_spectator(site):
    game, watcher = site.game(), site.guest()
    hosting, watching = game.host.enter(game.room), watcher.enter(game.room)
    assert hosting.settled().spectators[0].name == watcher.name
    assert hosting.refused("remove", user=game.opponent.id) == "not_allowed"
    assert hosting.refused("remove", user="no one") == "no_such_user"
    hosting.send("remove", user=watcher.id)
    assert watching.turned_away() == watcher.knock(game.room).turned_away() == "removed"
    assert refusal(watcher.get(f"/rooms/{game.room}")) == "removed"
    assert (hosting.settled().spectators, hosting.state.watching) == ((), 0)


def test_the_host_turns_spectators_off(site):
    game = site.game()
    hosting, watching = game.host.enter(game.room), site.stranger.enter(game.room)
    hosting.send("configure", spectators=False)
    assert watching.turned_away() == site.guest().knock(game.room).turned_away() == "no_spectators"
    hosting.until(lambda state: not state.settings.spectators and not state.watching)
    game.opponent.enter(game.room)


def test_a_room_without_spectators_shows_its_invitation_and_then_only_to_its_players(site):
    host, friend = site.guest(), site.guest()
    room = host.open_room(spectators=False, shared_chat=True)
    hosting = host.enter(room)
    hosting.say("before")
    hosting.join_call("host")
    invited, late = friend.enter(room), site.stranger.enter(room)
    hosting.say("after")
    for socket in (invited, late):
        assert (socket.chat(), socket.call.members, socket.state.may.join) == ([], (), True)
    assert invited.refused("chat", text="hello") == "no_spectators"
    assert hosting.settled().watching == 0
    ok(friend.join(room))
    assert late.turned_away() == "no_spectators"
    assert not late.state.game
    seated = invited.until(lambda state: state.code)
    assert (len(seated.chat), seated.seats[1].away_since) == (2, None)


def test_a_host_who_is_away_is_waited_for_and_loses_nothing(site):
    host, friend = site.guest(), site.guest()
    room = host.open_room(side="x", clock={"seconds": 60})
    hosting, waiting = host.enter(room, visible=False), friend.enter(room)
    ok(friend.join(room))
    assert waiting.until(lambda state: state.first_move).first_move.away
    site.server.skip(240)
    hosting.send("look", visible=True)
    waiting.until(lambda state: not state.first_move.away)
    hosting.send("move", ply=0, point="h8")
    assert waiting.until(lambda state: state.moves).clocks.x == 60
    site.server.skip(100)
    ended = hosting.until(lambda state: state.reason)
    assert (ended.result, ended.reason, ended.turn) == (None, Reason.ABORTED, Side.O)


def test_a_guest_who_becomes_an_account_gets_a_rating_on_the_seat(site):
    game = site.game(moves=["h8"])
    watching = game.opponent.enter(game.room)
    ok(game.host.post("/accounts", name=game.host.name, password=PASSWORD))
    seats = watching.until(lambda state: state.seats[0].rating).seats
    assert [(seat.rating, seat.provisional) for seat in seats] == [(1500, True), (None, False)]


def test_avatars_show_on_spectators_in_the_chat_and_in_the_archive(site):
    game, watcher = site.game(moves=["h8", "h9"]), site.guest()
    for user in (game.host, watcher):
        ok(user.put("/me/avatar", avatar="khaen"))
    watcher.enter(game.room).say("hello")
    ok(game.host.act(game.room, "resign"))
    state = game.state
    filed = ok(game.host.get(f"/games/{state.game}"))["x"]["user"]
    assert {state.spectators[0].avatar, state.chat[0].author.avatar, filed["avatar"]} == {"khaen"}
