import asyncio
from functools import partial

import pytest

from backend.accounts import passwords
from tests.backend.clients import PASSWORD, User, ok, refusal
from tests.backend.limited import allowed, limited_site, move_to_new_address
from tests.loops import run
from tests.names import unique

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def limited(new_site):
    with limited_site(
        new_site, guesses=3, spread_guesses=5, first_tries=1, first_guesses=2, sign_ins=6
    ) as site:
        yield site


@pytest.fixture
def site(limited):
    move_to_new_address(limited)
    return limited


def guessed(site, name, addresses=1):
    """How many guesses each new address gets."""
    counts = []
    for _ in range(addresses):
        move_to_new_address(site)
        counts.append(allowed(partial(site.sign_in, name, "a guess")))
    return counts


def sign_in_on(site, name, *devices, password=PASSWORD):
    return site.stranger.post("/sessions", name=name, password=password, devices=devices)


def test_a_guesser_is_bounded_however_many_addresses_they_have(site):
    name = site.account().name
    assert guessed(site, name, 6) == [3, 2, 1, 1, 0, 0]
    assert refusal(site.sign_in(name.upper())) == "rate_limited"


def test_the_owner_signs_in_from_a_new_address_when_a_few_have_guessed(site):
    name = site.account().name
    assert guessed(site, name, 3) == [3, 2, 1]
    move_to_new_address(site)
    assert allowed(partial(site.sign_in, name), most=4) == 4
    assert guessed(site, name, 2) == [1, 0]


def test_the_owner_signs_in_from_a_known_address_whatever_is_guessed_elsewhere(site):
    home, name = move_to_new_address(site), site.account().name
    assert guessed(site, name, 5)[-1] == 0
    site.http.headers["X-Forwarded-For"] = home
    assert allowed(lambda: site.sign_in(unique())) == 6
    ok(site.sign_in(name))


def test_the_owner_gets_past_a_guesser_at_their_own_address(site):
    owner, other = site.account(), site.account()
    assert guessed(site, owner.name, 5)[-1] == 0
    allowed(lambda: site.sign_in(unique()))
    own, foreign = owner.signed_in["device"], other.signed_in["device"]
    for forged in (foreign, own[:-1], "ດ.ດ", ""):
        assert refusal(sign_in_on(site, owner.name, forged)) == "rate_limited"
    assert ok(sign_in_on(site, owner.name, foreign, own))["device"] == own

    changed = ok(owner.post("/me/password", password=PASSWORD, new_password="a new password"))
    assert refusal(sign_in_on(site, owner.name, own, password="a new password")) == "rate_limited"

    recover = partial(site.stranger.post, "/recoveries", name=owner.name, password=PASSWORD)
    assert refusal(recover(recovery_code="A")) == "rate_limited"
    recovered = User(site, ok(recover(recovery_code=changed["recovery_code"])))
    ok(recovered.post("/me/deletion", password=PASSWORD))


def test_a_device_or_a_session_in_the_wrong_hands_is_bounded_and_locks_nobody_out(site):
    owner = site.account()
    thief = User(site, ok(site.sign_in(owner.name)))
    stolen = thief.signed_in["device"]
    assert allowed(partial(sign_in_on, site, owner.name, stolen, password="a guess")) == 3
    assert allowed(partial(thief.post, "/me/deletion", password="a guess")) == 3
    ok(sign_in_on(site, owner.name, owner.signed_in["device"]))
    ok(owner.post("/me/password", password=PASSWORD, new_password=PASSWORD))


def test_right_passwords_cost_an_address_nothing(site):
    name, address = site.account().name, move_to_new_address(site)
    ok(site.sign_in(name))
    site.http.headers["X-Forwarded-For"] = address
    assert allowed(lambda: site.sign_in(unique())) == 6


def test_a_long_queue_of_passwords_does_not_hold_up_another():
    async def order():
        done = []

        async def hash_in(queue):
            await passwords.hash_password(PASSWORD, queue)
            done.append(queue)

        await asyncio.gather(*map(hash_in, ["crowd"] * 10 + ["one"]))
        return done

    assert run(order()).index("one") < 8
