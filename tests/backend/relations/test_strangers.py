import pytest

from backend.wire.chat import Said
from tests.backend.clients import PASSWORD, ok


def set_strangers(user, *, allowed):
    ok(user.put("/me/strangers", allowed=allowed))


def follow(user, other):
    ok(user.put(f"/me/following/{other.id}"))


def members(socket):
    socket.settled()
    return [member.peer for member in socket.call.members]


@pytest.fixture
def child(site):
    user = site.guest()
    set_strangers(user, allowed=False)
    return user


def test_it_follows_the_person_and_no_other_setting_undoes_it(site, child):
    assert ok(site.guest().get("/me/strangers")) == {"allowed": True}
    ok(child.put("/me/privacy", hide_presence=True))
    ok(child.post("/accounts", name=child.name, password=PASSWORD))
    token = ok(site.sign_in(child.name))["token"]
    other_device = {"Authorization": f"Bearer {token}"}
    assert ok(child.request("GET", "/me/strangers", other_device)) == {"allowed": False}
    assert ok(child.request("GET", "/me/export", other_device))["strangers"] == {"allowed": False}


def test_an_opponent_is_told_and_refused_until_followed(site, child):
    stranger = site.guest()
    room = stranger.open_room()
    theirs = stranger.enter(room)
    ok(child.join(room))
    theirs.until(lambda state: state.unreached == (child.id,))
    # Following is one way: the stranger cannot let themselves in.
    follow(stranger, child)
    assert theirs.refused("chat", text="where do you live") == "no_strangers"
    assert theirs.refused("chat", phrase="hello") == "no_strangers"
    assert theirs.refused("join_call", peer="a") == "no_strangers"
    assert not theirs.call.may_join
    assert "where do you live" not in site.everything_stored()

    mine = child.enter(room)
    assert mine.state.no_strangers
    follow(child, stranger)
    theirs.until(lambda state: not state.unreached)
    theirs.until_call(lambda call: call.may_join)
    theirs.say("good game")
    assert mine.until(lambda state: state.chat).chat[0].text == "good game"


def test_what_others_may_read_reaches_the_player_in_no_way(site, child):
    game = site.game(host=child, shared_chat=True, clock={"days": 3})
    friend, stranger = site.guest(), site.guest()
    follow(child, friend)
    mine = child.enter(game.room, visible=False)
    before = mine.state
    for user, text in ((game.opponent, "opponent"), (stranger, "stranger"), (friend, "friend")):
        (last := user.enter(game.room)).say(text)
    assert last.chat() == ["opponent", "stranger", "friend"]
    mine.say("own")
    for socket in (mine, child.enter(game.room, before, visible=False)):
        socket.until(lambda state: len(state.chat) == 2)
        assert [said.text for said in socket.heard if isinstance(said, Said)] == ["friend", "own"]
    assert [said.text for said in child.look(game.room).chat] == ["friend", "own"]
    assert ("chat", game.room) not in child.notices()


def test_turning_it_off_clears_what_a_stranger_has_sent_and_ends_the_call(site):
    game = site.game(clock={"days": 3})
    mine, theirs = game.host.enter(game.room, visible=False), game.opponent.enter(game.room)
    mine.join_call("mine")
    theirs.join_call("theirs")
    theirs.say("hey")
    assert ("chat", game.room) in game.host.notices()
    set_strangers(game.host, allowed=False)
    assert mine.until(lambda state: state.no_strangers).chat == ()
    assert ("chat", game.room) not in game.host.notices()
    theirs.until_call(lambda call: not call.may_join)
    assert members(theirs) == ["mine"]
    assert theirs.refused("signal", peer="mine", data="x") == "not_in_call"


def test_unfollowing_makes_a_stranger(site, child):
    game = site.game(host=child)
    follow(child, game.opponent)
    theirs = game.opponent.enter(game.room)
    assert theirs.join_call("theirs").members
    ok(child.delete(f"/me/following/{game.opponent.id}"))
    theirs.until(lambda state: state.unreached)
    assert members(theirs) == []


def test_a_host_who_waits_in_the_call_leaves_it_when_such_a_player_sits_down(site, child):
    host = site.guest()
    theirs = host.enter(room := host.open_room())
    assert theirs.join_call("theirs").members
    ok(child.join(room))
    theirs.until(lambda state: state.unreached)
    assert members(theirs) == []


def test_a_friend_cannot_bring_a_stranger_into_the_call(site, child):
    game, stranger = site.game(host=child), site.guest()
    follow(child, game.opponent)
    theirs = stranger.enter(game.room)
    assert theirs.refused("ask_to_call") == "no_strangers"
    assert game.opponent.enter(game.room).refused("admit", user=stranger.id) == "no_strangers"


def test_a_spectator_who_turns_it_off_is_the_one_who_leaves(site):
    game, spectator = site.game(), site.guest()
    hosts, mine = game.host.enter(game.room), spectator.enter(game.room)
    hosts.join_call("host")
    hosts.send("admit", user=spectator.id)
    hosts.settled()
    assert len(mine.join_call("mine").members) == 2
    set_strangers(spectator, allowed=False)
    mine.until_call(lambda call: not call.admitted)
    assert members(mine) == ["host"]
    assert hosts.refused("admit", user=spectator.id) == "no_strangers"
