"""A site with small limits, which do not refill while a test runs. The test plays its proxy."""

from ipaddress import IPv4Address
from itertools import count

from tests.backend.clients import refusal

_ADDRESSES = count(int(IPv4Address("198.18.0.1")))


def limited_site(new_site, **amounts):
    tuning = ", ".join(f"{name}={amount} per 30 days" for name, amount in amounts.items())
    return new_site(CARO_LIMITS=tuning)


def new_address():
    return str(IPv4Address(next(_ADDRESSES)))


def move_to_new_address(site):
    site.http.headers["X-Forwarded-For"] = address = new_address()
    return address


def allowed(call, most=200):
    """How many calls pass before the limit."""
    for passed in range(most):
        if (answer := call()).status_code == 429:
            assert refusal(answer) == "rate_limited"
            assert int(answer.headers["Retry-After"]) > 0
            return passed
    return most
