import pytest

from backend.wire.sockets import Error
from backend.wire.voice import GRACE, CallState, Signal
from tests.backend.clients import X_WINS, ok

# Longer than a browser's offer with all its candidates in it.
OFFER = '{"sdp": "%s"}' % ("a=candidate:1 1 udp 2122260223 192.0.2.7 54400 typ host\\r\\n" * 110)


def peers(socket):
    socket.settled()
    return [member.peer for member in socket.call.members]


def signals(socket):
    socket.settled()
    return [message for message in socket.heard if isinstance(message, Signal)]


class ApiRequest:
    """Both players are in it, as the peers "host" and "opponent"."""

    def __init__(self, site):
        self.site, self.game = site, site.game()
        self.room = self.game.room
        self.host, self.opponent = (player.enter(self.room) for player in self.game.players)
        self.host.join_call("host")
        self.opponent.join_call("opponent")

    def spectator(self, peer=None):
        user = self.site.guest()
        socket = user.enter(self.room)
        if peer:
            self.host.send("admit", user=user.id)
            self.host.settled()
            socket.join_call(peer)
        return user, socket


@pytest.fixture
def call(site):
    return ApiRequest(site)


def test_signals_reach_only_the_member_named_and_are_not_stored(site, call):
    _, third = call.spectator("third")
    other_tab = call.game.opponent.enter(call.room)
    for peer in ("opponent", "host", "no one"):
        call.host.send("signal", peer=peer, data=OFFER)
    assert signals(call.host) == signals(third) == signals(other_tab) == []
    assert signals(call.opponent) == [Signal("host", OFFER)]
    assert "candidate" not in site.everything_stored()
    assert call.host.refused("signal", peer="opponent", data=OFFER * 2) == "too_large"


def test_an_outsider_can_neither_signal_nor_get_credentials(site, call):
    _, spectator = call.spectator()
    stranger, other_tab = site.stranger.enter(call.room), call.game.host.enter(call.room)
    assert spectator.refused("join_call", peer="mine") == "not_admitted"
    assert stranger.refused("join_call", peer="mine") == "sign_in_needed"
    for socket in (spectator, other_tab):
        assert socket.refused("signal", peer="opponent", data="hello") == "not_in_call"
    spectator.send("leave_call", peer="host")
    assert call.host.join_call("host", muted=True).ice_servers
    for socket in (spectator, stranger, other_tab):
        assert peers(socket) == ["host", "opponent"]
        assert not any(told.ice_servers for told in socket.heard if isinstance(told, CallState))
        assert socket.call.may_join == (socket is other_tab)
    assert signals(call.opponent) == []


def test_joining_again_mutes_and_brings_fresh_credentials(site, call):
    (before,) = call.host.join_call("host").ice_servers
    site.server.skip(10)
    (after,) = call.host.join_call("host").ice_servers
    assert after.credential != before.credential
    call.host.join_call("host", muted=True, listening=True)
    assert peers(call.opponent) == ["host", "opponent"]
    assert [(one.muted, one.listening) for one in call.opponent.call.members] == [
        (True, True),
        (False, False),
    ]


def test_a_bad_or_borrowed_peer_is_refused(call):
    for peer in ("", "a b", "a" * 41):
        assert call.host.refused("join_call", peer=peer) == "malformed"
    assert call.host.refused("join_call", peer="opponent") == "not_allowed"


def test_a_second_tab_replaces_the_first(call):
    tab = call.game.host.enter(call.room)
    tab.join_call("tab")
    call.host.send("leave_call", peer="host")
    assert call.host.refused("signal", peer="opponent", data="stale") == "not_in_call"
    assert peers(call.host) == ["opponent", "tab"]
    tab.send("leave_call", peer="tab")
    assert peers(tab) == ["opponent"]


def test_a_dropped_socket_keeps_its_place_for_a_while(site, call):
    call.host.close()
    call.opponent.until_call(lambda state: state.members and state.members[0].away)
    back = call.game.host.enter(call.room, call.host.state)
    assert peers(back) == ["host", "opponent"]
    assert not back.join_call("host").members[0].away
    site.server.skip(GRACE)
    call.opponent.send("signal", peer="host", data="still there")
    assert back.next(Signal).data == "still there"
    call.opponent.settled()
    back.close()
    call.opponent.until_call(lambda state: state.members[0].away)
    site.server.skip(GRACE)
    call.opponent.until_call(lambda state: len(state.members) == 1)


def test_a_call_needs_no_relay_and_outlives_a_rematch_and_a_restart(own_site):
    call = ApiRequest(own_site)
    call.game.play(*X_WINS).agree("rematch")
    own_site.server.kill()
    own_site.server.start()
    state = call.game.host.enter(call.room).join_call("host")
    assert [(one.peer, one.away) for one in state.members] == [("host", False), ("opponent", True)]
    assert state.ice_servers == ()


def test_players_admit_up_to_two_spectators(site, call):
    (first, asking), (second, _), (third, refused) = (call.spectator() for _ in range(3))
    for socket in (asking, asking, refused):
        socket.send("ask_to_call")
        socket.settled()
    assert [person.id for person in refused.call.asking] == [first.id, third.id]
    assert (refused.call.may_ask, refused.call.may_join) == (False, False)
    assert asking.refused("admit", user=first.id) == "not_a_player"
    for absent in (site.guest(), call.game.opponent):
        assert call.host.refused("admit", user=absent.id) == "not_allowed"
    for user in (first, first, second):
        call.opponent.send("admit", user=user.id)
    assert call.opponent.refused("admit", user=third.id) == "call_full"
    assert asking.join_call("first").ice_servers
    refused.send("leave_call")
    refused.settled()
    assert (refused.call.asking, refused.call.may_ask) == ((), True)


def test_a_request_ends_when_its_asker_leaves(call):
    _, asking = call.spectator()
    asking.send("ask_to_call")
    call.host.until_call(lambda state: state.asking)
    asking.close()
    call.host.until_call(lambda state: not state.asking)


def test_an_admitted_spectator_who_takes_the_seat_stays_in_the_call(site):
    host, friend = site.guest(), site.guest()
    room = host.open_room()
    hosting, watching = host.enter(room), friend.enter(room)
    hosting.send("admit", user=friend.id)
    watching.until_call(lambda state: state.may_join)
    watching.join_call("friend")
    ok(friend.join(room))
    assert (peers(hosting), hosting.call.admitted) == (["friend"], ())


def ban(call, user):
    moderator = call.site.account()
    call.site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    ok(moderator.put(f"/bans/{user.id}"))


ENDINGS = {
    "turned out": lambda call, user: call.host.send("admit", user=user.id, admitted=False),
    "removed": lambda call, user: call.host.send("remove", user=user.id),
    "no spectators": lambda call, _: call.host.send("configure", spectators=False),
    "blocked": lambda call, user: ok(call.game.opponent.ignore(user, "block")),
    "blocking a player": lambda call, user: ok(user.ignore(call.game.host, "block")),
    "banned": ban,
    "deleted": lambda _, user: ok(user.post("/me/deletion")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_spectators_call_ends_at_once(call, ending):
    user, _ = call.spectator("third")
    ENDINGS[ending](call, user)
    assert (peers(call.host), call.host.call.admitted) == (["host", "opponent"], ())
    if ending != "turned out":
        call.host.send("admit", user=user.id)
        assert call.host.next(Error).about == "admit"


def test_a_block_parts_the_players_until_it_is_lifted(call):
    host, opponent = call.game.players
    ok(host.ignore(opponent, "mute"))
    assert peers(call.host) == ["host", "opponent"]
    ok(host.ignore(opponent, "block"))
    assert (peers(call.opponent), call.opponent.call.may_join) == (["host"], False)
    assert call.opponent.refused("join_call", peer="opponent") == "blocked"
    ok(host.delete(f"/me/ignored/{opponent.id}"))
    call.opponent.until_call(lambda state: state.may_join)
