"""What one connection, and one person's sockets, may hold."""

import socket
import sys
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from backend.http import protocols, websocket
from backend.wire.sockets import CLOSE_DISPLACED, Pong
from tests.backend.clients import PATIENCE, Site, ok, together
from tests.backend.limited import new_address
from tests.server import Server

pytestmark = pytest.mark.slow

HEAD = b"POST /api/guests HTTP/1.1\r\nHost: x\r\n"
HEALTH = b"GET /api/health HTTP/1.1\r\nHost: x\r\n\r\n"


def served(tmp_path_factory, limits):
    data = tmp_path_factory.mktemp("site") / "data"
    with Server(data, CARO_LIMITS=limits) as server, Site(server) as site:
        yield site
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    limits = "hello_seconds=1, header_seconds=1, body_seconds=1, crowd_sockets=6"
    yield from served(tmp_path_factory, limits)


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    limits = "person_sockets=2, address_sockets=3, node_sockets=5, messages=off"
    yield from served(tmp_path_factory, limits)


@pytest.fixture
def site(capped):
    yield capped
    capped.close_sockets()


def answer_until_closed(site, first, drip=b""):
    """`drip` is sent again and again, so the connection is never silent."""
    answer = b""
    connection = socket.create_connection(("127.0.0.1", site.server.port), PATIENCE)
    connection.settimeout(0.1)
    with connection, suppress(ConnectionError):
        connection.sendall(first)
        for _ in range(100):
            with suppress(TimeoutError):
                if not (more := connection.recv(65536)):
                    break
                answer += more
            connection.sendall(drip)
        else:
            pytest.fail("it is still open")
    return answer


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            connection.recv(PATIENCE)
    return closed.value.rcvd and closed.value.rcvd.code


def test_silent_and_slow_connections_are_closed_and_a_quiet_socket_is_not(hasty):
    host = hasty.guest()
    quiet, mute = host.enter(host.open_room()), hasty.connect("/ws/me")
    early = HEAD + b"Content-Length: 9000\r\n\r\n"
    answers = together(
        lambda: answer_until_closed(hasty, b""),
        lambda: answer_until_closed(hasty, HEAD, b"A: b\r\n"),
        lambda: answer_until_closed(hasty, HEAD + b"Content-Length: 5000\r\n\r\n", b" "),
        lambda: answer_until_closed(hasty, HEALTH, b"\r\n"),
        lambda: answer_until_closed(hasty, HEALTH + HEAD, b"A: b\r\n"),
        lambda: answer_until_closed(hasty, early, b" "),
    )
    assert [answer[9:12] for answer in answers] == [b"", b"", b"", b"200", b"200", b"413"]
    close_code(mute)
    quiet.settled()


@pytest.mark.parametrize("before", [HEAD, HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\n"])
def test_endless_headers_and_trailers_are_refused(site, before):
    answer = answer_until_closed(site, before + b"A: " + b"b" * protocols.HEADER_BYTES)
    assert answer.startswith(b"HTTP/1.1 400")


def test_requests_cannot_pile_up_on_one_connection(site):
    last = HEALTH.replace(b"Host", b"Connection: close\r\nHost")
    assert answer_until_closed(site, HEALTH * 9 + last).count(b"200 OK") == 10
    assert answer_until_closed(site, HEALTH * 200 + last).count(b"200 OK") < 200


@pytest.mark.parametrize("pieces", [1, 20])
def test_an_unfinished_message_is_cut_off_sooner_with_no_token(site, pieces):
    host = site.guest()
    room = host.open_room()
    cutoffs = {site.stranger: websocket.VISITOR_CUTOFF_BYTES, host: websocket.SOCKET_CUTOFF_BYTES}
    for who, cutoff in cutoffs.items():
        connection = who.enter(room).connection
        for kind in [Opcode.TEXT] + [Opcode.CONT] * (pieces - 1):
            frame = Frame(kind, b" " * (cutoff // pieces + 1), fin=False)
            with suppress(OSError):
                connection.socket.sendall(frame.serialize(mask=True))
        # The reset of a connection with unread bytes may overtake the code.
        assert close_code(connection) in (1009, None)
    # Sent before the token has been checked.
    assert host.knock(room).refused("chat", text="x" * 100_000) == "too_large"


@pytest.mark.parametrize("kind", [Opcode.PING, Opcode.PONG, Opcode.CONT])
def test_a_flood_of_frames_that_make_no_message_ends_the_socket(site, kind):
    connection = site.stranger.enter(site.guest().open_room()).connection
    first = Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True)
    each = Frame(kind, b"", fin=kind is not Opcode.CONT).serialize(mask=True)
    connection.socket.sendall(first + each * 2 * websocket.BARE_FRAMES.amount)
    assert close_code(connection) == 1008


def test_messages_sent_in_one_piece_all_arrive(site):
    visitor = site.stranger.enter(site.guest().open_room())
    ping = Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True)
    for _ in range(2):
        visitor.connection.socket.sendall(ping * 1000)
        assert all(isinstance(visitor.receive(), Pong) for _ in range(1000))


def test_the_idlest_of_a_persons_sockets_makes_way(site):
    me, room = site.guest(), site.guest().open_room()
    used, idle = me.enter(room), me.enter(room)
    used.say("still here")
    idle.settled()
    newest = me.enter(room)
    assert close_code(idle.connection) == CLOSE_DISPLACED
    used.settled()
    newest.close()
    site.guest().enter(room)
    used.settled()


def test_sockets_on_running_games_stay_up_to_a_bound_of_their_own(site):
    me, elsewhere = site.guest(), site.guest().open_room()
    games = [site.game(me) for _ in range(5)]
    playing = [me.enter(game.room) for game in games[:4]]
    others = [me.enter(elsewhere) for _ in range(3)]
    assert close_code(others[0].connection) == CLOSE_DISPLACED
    for each in playing + others[1:]:
        each.settled()
    me.enter(games[4].room)
    assert close_code(playing[0].connection) == CLOSE_DISPLACED
    ok(me.move(games[0].room, 0, "h8"))


def test_at_a_crowded_address_each_further_guest_keeps_one_tabs_worth(hasty):
    room, here = hasty.guest().open_room(), {"X-Forwarded-For": new_address()}
    first, second = (
        [guest.enter(room, additional_headers=here) for _ in range(count)]
        for guest, count in ((hasty.guest(), 6), (hasty.guest(), 5))
    )
    assert close_code(second[0].connection) == CLOSE_DISPLACED
    for each in first + second[1:]:
        each.settled()


def test_visitors_make_way_for_newer_ones_and_never_displace_a_person(site):
    host = site.guest()
    room = host.open_room()
    here, there = ({"additional_headers": {"X-Forwarded-For": new_address()}} for _ in range(2))
    person, far = host.enter(room, **here), site.stranger.enter(room, **there)
    near = [site.stranger.enter(room, **here) for _ in range(4)]
    assert close_code(near[0].connection) == CLOSE_DISPLACED
    far.settled()
    for _ in range(2):
        site.stranger.enter(room)
    assert close_code(far.connection) == CLOSE_DISPLACED
    for each in [person, *near[1:]]:
        each.settled()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a peer has hung up")
def test_a_socket_that_was_given_up_while_it_waited_gets_no_handshake(site):
    upgrade = (
        b"GET /ws/lobby HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with site.server.frozen():
        gone, waiting = (
            socket.create_connection(("127.0.0.1", site.server.port), PATIENCE) for _ in range(2)
        )
        gone.sendall(upgrade)
        gone.shutdown(socket.SHUT_WR)
        waiting.sendall(upgrade)
    with gone, waiting:
        assert (gone.recv(12), waiting.recv(12)) == (b"", b"HTTP/1.1 101")
