from functools import partial
from itertools import count

import httpx
import pytest

from backend.cluster.rate_limits import Limit
from backend.http.addresses import address_of
from backend.wire.errors import ErrorCode
from backend.wire.sockets import Error
from tests.backend.clients import PASSWORD, User, ok, on_one_database, refusal, unique
from tests.server import Server

pytestmark = pytest.mark.slow

ADDRESSES = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def limited(new_site):
    with new_site() as site:
        yield site


@pytest.fixture
def site(limited):
    """The test plays a proxy on loopback, with a new address behind it."""
    limited.http.headers["X-Forwarded-For"] = next(ADDRESSES)
    return limited


def allowed(call, most=1000):
    """How many calls pass before the limit."""
    for passed in range(most):
        if (answer := call()).status_code == 429:
            assert refusal(answer) == "rate_limited"
            assert int(answer.headers["Retry-After"]) > 0
            return passed
    return most


@on_one_database
def test_a_class_of_40_shares_one_address(site):
    for _ in range(40):
        guest = site.guest()
        ok(guest.post("/accounts", name=guest.name, password=PASSWORD))
        pupil = User(site, ok(site.sign_in(guest.name)))
        ok(pupil.post("/codes", code=pupil.look(pupil.open_room()).code))


@on_one_database
def test_guests_are_limited_by_the_address_that_the_proxy_saw(site):
    address = next(ADDRESSES)

    def forge():
        headers = {"X-Forwarded-For": f"{next(ADDRESSES)}, {address}"}
        return site.stranger.request("POST", "/guests", headers, json={"name": unique()})

    assert allowed(forge) == Limit.GUESTS.rate.amount
    site.guest()


def test_a_client_that_is_no_proxy_cannot_name_its_address(tmp_path):
    with (
        Server(tmp_path / "data", CARO_PROXIES="") as server,
        httpx.Client(trust_env=False) as http,
    ):
        numbers = count()

        def guess():
            headers = {"X-Forwarded-For": f"198.51.100.{next(numbers) % 256}"}
            return http.post(f"{server.url}/api/codes", json={"code": "A"}, headers=headers)

        assert allowed(guess) == Limit.CODES.rate.amount


def test_guessing_a_password_is_limited_without_locking_its_owner_out(site):
    name = site.account().name
    assert allowed(partial(site.sign_in, name, "a guess")) == Limit.GUESSES.rate.amount
    assert refusal(site.sign_in(name.upper())) == "rate_limited"
    recovery = site.stranger.post("/recoveries", name=name, recovery_code="A", password=PASSWORD)
    assert refusal(recovery) == "rate_limited"
    site.http.headers["X-Forwarded-For"] = next(ADDRESSES)
    assert allowed(partial(site.sign_in, name), most=12) == 12


def test_one_address_cannot_use_up_the_guesses_of_all():
    one, everyone = Limit.GUESSES.rate, Limit.SPREAD_GUESSES.rate
    windows = everyone.get_expiry() // one.get_expiry() + 1
    assert windows * one.amount < everyone.amount


def test_rooms_are_limited_for_each_person(site):
    assert allowed(partial(site.guest().post, "/rooms")) == Limit.ROOMS.rate.amount
    site.guest().open_room()


def test_chat_is_limited_and_the_game_goes_on(site):
    game = site.game()
    socket = game.host.enter(game.room)
    for number in range(100):
        socket.send("chat", text="spam", id=str(number))
    error = socket.next(Error)
    assert (error.error.value, error.id) == ("rate_limited", str(len(socket.state.chat)))
    game.play("h8")


def test_signals_are_limited(site):
    host = site.guest()
    socket = host.enter(host.open_room())
    socket.join_call("host")
    for _ in range(3 * Limit.SIGNALS.rate.amount):
        socket.send("signal", peer="other", data="candidate")
    assert socket.next(Error) == Error(ErrorCode.RATE_LIMITED, "signal")


def test_ipv6_counts_by_network():
    assert address_of(("2001:db8::1", 0)) == address_of(("2001:db8::2", 0))
    assert address_of(("2001:db8::1", 0)) != address_of(("2001:db8:0:1::1", 0))
    assert address_of(("::ffff:192.0.2.1", 0)) == "192.0.2.1"


def test_publishing_is_limited(site):
    empty = {"title": "", "size": 15, "x": [], "o": [], "to_move": "x"}
    assert allowed(partial(site.guest().post, "/puzzles", **empty)) == Limit.PUZZLES.rate.amount
