from backend.rooms.offers import REMATCH_COOLDOWN
from backend.wire.lobby import Paired
from tests.backend.clients import X_WINS, ok, refusal


def test_a_mute_hides_chat_until_it_is_lifted(site):
    game = site.game()
    mine, theirs = game.host.enter(game.room), game.opponent.enter(game.room)
    theirs.say("before")
    ok(game.host.ignore(game.opponent, "mute"))
    theirs.say("after")
    assert (mine.chat(), mine.state.ignored) == ([], (game.opponent.id,))
    assert ok(game.host.get("/me/ignored"))[0]["distance"] == "mute"
    ok(game.opponent.join(game.host.open_room()))
    ok(game.host.delete(f"/me/ignored/{game.opponent.id}"))
    assert mine.chat() == theirs.chat() == ["before", "after"]


def test_a_block_keeps_two_people_apart_both_ways(site):
    blocker, blocked = site.guest(), site.guest()
    blocked.open_room(opponent=blocker.name)
    assert refusal(blocker.ignore(blocker, "block")) == "not_yourself"
    ok(blocker.ignore(blocked, "block"))
    assert blocker.home().settled().challenges == ()
    for one, other in ((blocker, blocked), (blocked, blocker)):
        assert refusal(one.post("/rooms", opponent=other.name)) == "blocked"
        room = one.open_room(listed=True)
        assert refusal(other.join(room)) == "blocked"
        assert room not in other.get("/lobby").text


def test_a_block_stops_a_rematch_even_one_already_offered(site):
    game = site.game(moves=X_WINS)
    ok(game.host.act(game.room, "rematch"))
    ok(game.host.ignore(game.opponent, "block"))
    assert refusal(game.opponent.act(game.room, "rematch")) == "blocked"
    ok(game.opponent.act(game.room, "decline"))
    assert refusal(game.opponent.act(game.room, "rematch")) == "blocked"
    ok(game.host.delete(f"/me/ignored/{game.opponent.id}"))
    site.server.skip(REMATCH_COOLDOWN)
    assert game.agree("rematch").moves == ()


def test_quick_pairing_passes_over_a_block(site):
    blocker, blocked, third = users = [site.guest() for _ in range(3)]
    ok(blocker.ignore(blocked, "block"))
    for user in users:
        socket = user.home()
        socket.send("seek", clock={"per_move": 43})
        if user is not third:
            socket.settled()
    assert third.look(socket.next(Paired).room).host.id == blocker.id
