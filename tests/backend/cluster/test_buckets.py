import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from backend.cluster.buckets import Buckets, Rate
from backend.cluster.rate_limits import SITE, Cap, Limit, RateLimits
from backend.errors import RefusedError
from backend.http.addresses import address_of
from backend.settings import SetupError
from tests.loops import run

CROWD = 5000


class Clock:
    time = 1e6

    def __call__(self):
        return self.time


async def passed(spends):
    count = 0
    for spend in spends:
        with suppress(RefusedError):
            await spend
            count += 1
    return count


@pytest.mark.parametrize("seed", range(20))
def test_a_bucket_gives_its_amount_at_once_and_then_its_rate(seed):
    chance, clock = random.Random(seed), Clock()
    rate, buckets = Rate(chance.randint(1, 600), chance.choice([10, 60, 3600])), Buckets(now=clock)
    assert not any(buckets.take("one", rate) for _ in range(rate.amount))
    for _ in range(50):
        wait = buckets.take("one", rate)
        assert wait == pytest.approx(rate.seconds / rate.amount, abs=1e-4)
        clock.time += wait
        assert not buckets.take("one", rate)
    assert not buckets.take("other", rate)


def test_idling_and_refunds_save_up_no_more_than_the_amount():
    clock, rate = Clock(), Rate(3, 60)
    buckets = Buckets(now=clock)
    buckets.take("one", rate)
    clock.time += 1000
    buckets.take("one", rate, -3)
    assert [bool(buckets.take("one", rate)) for _ in range(4)] == [False, False, False, True]


def test_memory_is_bounded_and_a_bucket_in_use_is_kept():
    clock, rate = Clock(), Rate(1, 60)
    buckets = Buckets(100, clock)
    buckets.take("busy", rate)
    for number in range(1000):
        buckets.take(str(number), rate)
        assert buckets.take("busy", rate)
    assert len(buckets) == 100

    clock.time += 60
    sizes = []
    for _ in range(50):
        buckets.take("busy", rate)
        sizes.append(len(buckets))
    assert sizes == [*range(98, 0, -2), 1], "each use drops two, and none sweeps"


def test_a_crowd_behind_one_address_arrives_and_reconnects():
    limits, address = RateLimits(enabled=True), "203.0.113.7"
    people = [str(number) for number in range(CROWD)]
    at_address = {Limit.GUESTS: 1, Limit.ACCOUNTS: 1, Limit.SIGN_INS: 1, Limit.PREVIEWS: 2}
    for limit, each in at_address.items():
        assert run(passed(limits.spend_at(limit, address) for _ in people * each)) == CROWD * each
    for limit, each in {Limit.SOCKETS: 4, Limit.REQUESTS: 10, Limit.CODES: 2}.items():
        for who in (people, [None] * CROWD):
            spends = (limits.spend_as(limit, one, address) for one in who * each)
            assert run(passed(spends)) == CROWD * each
    assert limits.caps[Cap.ADDRESS_SOCKETS] >= 2 * CROWD


def test_ipv6_counts_by_network_and_a_site_cannot_multiply_itself():
    assert address_of(("2001:db8::1", 0)) == address_of(("2001:db8::2", 0))
    assert address_of(("::ffff:192.0.2.1", 0)) == "192.0.2.1"
    limits = RateLimits(enabled=True, tuning="guests=3/day")

    def guests(host):
        return run(passed(limits.spend_at(Limit.GUESTS, address_of((host, 0))) for _ in range(20)))

    assert [guests(f"2001:db8:0:{n}::1") for n in range(SITE + 1)] == [3] * SITE + [0]
    assert guests("2001:db8:1::1") == 3


def test_the_operator_tunes_each_kind():
    tuning = " Chat = 2 per 10 Minutes,\nrooms=off, codes_at_address=3/hour,person_sockets=7,"
    limits = RateLimits(enabled=True, tuning=tuning)
    assert run(passed(limits.spend(Limit.CHAT, "one") for _ in range(9))) == 2
    assert run(passed(limits.spend_as(Limit.ROOMS, "one", "a") for _ in range(99))) == 99
    assert run(passed(limits.spend_as(Limit.CODES, None, "a") for _ in range(9))) == 3
    assert limits.caps[Cap.PERSON_SOCKETS] == 7
    off = RateLimits(enabled=False, tuning=tuning)
    assert run(passed(off.spend(Limit.CHAT, "one") for _ in range(99))) == 99


@pytest.mark.parametrize(
    ("tuning", "complaint"),
    [
        ("room=5/hour", "room: there is no such limit; choose from accounts, actions"),
        ("guests_at_address=5/hour", "guests_at_address: there is no such limit"),
        ("moves_at_address=5/hour", "moves_at_address: there is no such limit"),
        ("rooms", "rooms: '' is not a rate"),
        ("rooms=5", "rooms: '5' is not a rate"),
        ("rooms=0/hour", "is not a rate"),
        ("rooms=5/0 hours", "is not a rate"),
        ("rooms=5/hour; chat=5/hour", "is not a rate"),
        ("person_sockets=5/hour", "is not a whole number"),
        ("hello_seconds=0", "is not a whole number"),
    ],
)
def test_bad_tuning_is_named(tuning, complaint):
    with pytest.raises(SetupError, match=f"^CARO_LIMITS: .*{complaint}"):
        RateLimits(enabled=False, tuning=tuning)


def test_the_manual_has_every_limit_with_its_default():
    page = (Path(__file__).parents[3] / "docs/limits.md").read_text("utf-8")
    rows = re.findall(
        r"(?m)^\| `(\w+)` \| ([^|]+) \|(?: (\d[^|]*) \|)?", re.sub(r"(?<=\d),", "", page)
    )
    listed = {name.upper(): (default, pool) for name, default, pool in rows}
    assert listed.keys() == Limit.__members__.keys() | Cap.__members__.keys()
    for limit in Limit:
        default, pool = listed[limit.name]
        assert (Rate.parse(default), Rate.parse(pool) if pool else None) == (
            limit.rate,
            limit.at_address,
        )
    assert {cap: int(listed[cap.name][0]) for cap in Cap} == {cap: cap.default for cap in Cap}
