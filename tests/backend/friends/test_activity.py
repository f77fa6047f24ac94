import pytest

from backend.friends.activity import SET_ASIDE_AFTER
from backend.wire.friends import FromFriends
from backend.wire.lobby import Home
from tests.backend.clients import Socket, ok
from tests.backend.cluster.cluster import at, running_cluster
from tests.backend.friends.watching import Watcher, follow, friends_of


def comes_plays_and_goes(me, other):
    watcher = Watcher(me)
    ok(follow(at(other.site, me), other))
    watcher.sees(other)
    home = other.home()
    watcher.sees(other, online=True)
    game = other.site.game(other, moves=["h8", "a1"], listed=True)
    watcher.sees(other, online=True, playing=True, room=game.room)
    assert friends_of(me) == watcher.friends
    ok(other.put("/me/privacy", hide_presence=True))
    watcher.sees(other)
    ok(other.put("/me/privacy"))
    watcher.sees(other, online=True, playing=True, room=game.room)
    ok(other.act(game.room, "resign"))
    watcher.sees(other, online=True)
    home.close()
    watcher.sees(other)


def test_a_follower_sees_someone_come_play_hide_and_go(site):
    comes_plays_and_goes(site.guest(), site.guest())


@pytest.mark.slow
def test_it_crosses_nodes(postgres, tmp_path):
    with running_cluster(tmp_path, postgres) as cluster:
        comes_plays_and_goes(cluster.one.guest(), cluster.two.guest())


def test_a_room_is_shown_for_as_long_as_it_allows_spectators(site):
    me, other = site.guest(), site.guest()
    ok(follow(me, other))
    watcher, game = Watcher(me), site.game(opponent=other)
    watcher.sees(other, playing=True, room=game.room)
    game.host.enter(game.room).send("configure", spectators=False)
    watcher.sees(other, playing=True)


def test_a_game_over_days_or_one_that_is_set_aside_is_not_being_played(site):
    me, other = site.guest(), site.guest()
    ok(follow(me, other))
    site.game(other, clock={"days": 3}, listed=True)
    assert not friends_of(me)[other.id].playing
    game = site.game(other, moves=["h8", "a1"], listed=True)
    site.server.skip(SET_ASIDE_AFTER + 1)
    watcher = Watcher(me)
    watcher.sees(other)
    other.enter(game.room)
    watcher.sees(other, playing=True, room=game.room)


def test_nothing_is_sent_of_someone_who_hides(site):
    me, hidden, other = site.guest(), site.guest(), site.guest()
    ok(hidden.put("/me/privacy", hide_presence=True))
    ok(follow(me, hidden))
    ok(follow(me, other))
    watcher = Watcher(me)
    hidden.home().next(Home)
    site.game(hidden, listed=True)
    other.home()
    watcher.sees(other, online=True)
    assert len(watcher.socket.heard) == 2
    assert list(friends_of(me)) == [other.id, hidden.id]


def test_the_socket_needs_a_token(site):
    socket = Socket(site.connect("/ws/friends"), FromFriends)
    socket.send("hello")
    assert socket.turned_away() == "sign_in_needed"
