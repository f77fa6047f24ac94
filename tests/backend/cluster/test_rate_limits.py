from functools import partial
from itertools import count

import httpx
import pytest

from backend.wire.errors import ErrorCode
from backend.wire.sockets import Error, Pong
from tests.backend.clients import PASSWORD, User, ok, on_one_database, refusal
from tests.backend.limited import allowed, limited_site, move_to_new_address, new_address
from tests.names import unique
from tests.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def limited(new_site):
    with limited_site(
        new_site,
        guests=12,
        accounts=2,
        requests=100,
        requests_at_address=60,
        moves=8,
        rooms=20,
        rooms_at_address=25,
        codes=3,
        codes_at_address=5,
        searches=3,
        searches_at_address=5,
        puzzles=2,
        chat=5,
        signals=5,
        messages=50,
        sockets=4,
        sockets_at_address=6,
        returns=3,
    ) as site:
        yield site


@pytest.fixture
def site(limited):
    move_to_new_address(limited)
    yield limited
    limited.close_sockets()


def test_guests_are_limited_by_the_address_that_the_proxy_saw(site):
    address = new_address()

    def forge():
        headers = {"X-Forwarded-For": f"{new_address()}, {address}"}
        return site.stranger.request("POST", "/guests", headers, json={"name": unique()})

    assert allowed(forge) == 12
    site.guest()


def test_a_name_that_is_taken_costs_no_place(site):
    name = site.guest().name
    for _ in range(20):
        assert refusal(site.stranger.post("/guests", name=name)) == "name_taken"
    assert allowed(lambda: site.stranger.post("/guests", name=unique())) == 11


def test_a_client_that_is_no_proxy_cannot_name_its_address(tmp_path):
    with (
        Server(tmp_path / "data", CARO_PROXIES="", CARO_LIMITS="codes_at_address=5/day") as server,
        httpx.Client(trust_env=False) as http,
    ):
        numbers = count()

        def guess():
            headers = {"X-Forwarded-For": f"198.51.100.{next(numbers)}"}
            return http.post(f"{server.url}/api/codes", json={"code": "A"}, headers=headers)

        assert allowed(guess) == 5


def test_a_guest_registers_although_the_address_has_made_its_accounts(site):
    guest = site.guest()
    assert allowed(lambda: site.stranger.post("/accounts", name=unique(), password=PASSWORD)) == 2
    ok(guest.post("/accounts", name=guest.name, password=PASSWORD))


@pytest.mark.parametrize(
    "ask", [lambda who: who.post("/codes", code="A"), lambda who: who.get("/users", q="a")]
)
def test_a_guest_counts_as_themselves_where_visitors_count_as_their_address(site, ask):
    assert allowed(partial(ask, site.stranger)) == 5
    assert allowed(partial(ask, site.guest())) == 3


def test_more_guests_add_only_their_reserved_part_and_take_nobody_elses(site):
    opened = [allowed(partial(site.guest().post, "/rooms")) for _ in range(4)]
    assert opened == [20, 2 + 7, 2, 2]


@on_one_database
def test_every_route_has_a_bound_which_keeps_nobody_from_playing(site):
    game = site.game()
    assert allowed(partial(site.stranger.get, "/leaderboard")) == 60
    forger = User(site, None)
    forger.token = "made up"
    assert refusal(forger.get("/leaderboard")) == "rate_limited"
    assert allowed(partial(game.host.get, "/leaderboard")) == 10 + 60 - 1
    ok(game.host.move(game.room, 0, "h8"))
    ok(game.opponent.get("/me"))
    assert allowed(partial(game.opponent.move, game.room, 1, "h8")) == 8
    site.guest()
    assert (site.health(), site.http.get("/").status_code) == ("ok", 200)


def test_publishing_is_limited(site):
    empty = {"title": "", "size": 15, "x": [], "o": [], "to_move": "x"}
    assert allowed(partial(site.guest().post, "/puzzles", **empty)) == 2


def test_chat_is_limited_and_the_game_goes_on(site):
    game = site.game()
    socket = game.host.enter(game.room)
    for number in range(6):
        socket.send("chat", text="spam", id=str(number))
    assert socket.next(Error) == Error(ErrorCode.RATE_LIMITED, "chat", "5")
    game.play("h8")


def test_signals_are_limited(site):
    host = site.guest()
    socket = host.enter(host.open_room())
    socket.join_call("host")
    for _ in range(6):
        socket.send("signal", peer="other", data="candidate")
    assert socket.next(Error) == Error(ErrorCode.RATE_LIMITED, "signal")


@on_one_database
def test_a_persons_sockets_share_one_bound_on_messages(site):
    game = site.game()
    one, other = game.host.enter(game.room), game.host.enter(game.room)
    for _ in range(50):
        one.settled()
    assert other.refused("move", ply=0, point="h8") == "rate_limited"
    game.opponent.enter(game.room).settled()

    visitor = site.stranger.enter(game.room)
    for _ in range(6):
        visitor.send("ping")
    assert [type(visitor.receive()) for _ in range(6)] == [Pong] * 5 + [Error]


@on_one_database
def test_no_number_of_sockets_keeps_a_player_from_their_game(site):
    game, elsewhere = site.game(), site.game().room
    proxied = {"additional_headers": {"X-Forwarded-For": new_address()}}

    def opened(who, room):
        answers = [who.knock(room, **proxied).receive() for _ in range(8)]
        return answers.index(Error(ErrorCode.RATE_LIMITED))

    assert opened(site.stranger, elsewhere) == 6
    assert [opened(site.guest(), elsewhere) for _ in range(3)] == [4, 4, 1]
    assert opened(game.host, elsewhere) == 1
    assert opened(game.host, game.room) == 3
