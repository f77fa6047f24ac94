from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.notices import mornings
from tests.backend.clients import eventually, ok, refusal
from tests.backend.notices.push.service import Device, Service

pytestmark = pytest.mark.slow

HOUR = 3600
LAOS, INDIA = "Asia/Vientiane", "Asia/Kolkata"
DAILY = [("daily_puzzle", None)]


@pytest.fixture(scope="module")
def service():
    with Service() as service:
        yield service


@pytest.fixture(scope="module")
def site(new_site, service):
    with new_site(time_travel=True, CARO_RATE_LIMITS="off", CARO_PUSH_HOSTS=service.host) as site:
        server = site.server
        yield site
        assert server.log == ""


def ask(user, zone=LAOS, **more):
    ok(user.put("/me/notices/preferences", daily_puzzle=True, zone=zone, **more))


def go_to(site, hour):
    """The next time that it is this hour in Laos."""
    now = site.server.now
    site.server.skip((hour * HOUR - now - 7 * HOUR) % (24 * HOUR))


def rung(site):
    due = "SELECT * FROM alarm WHERE due_at <= ?"
    eventually(lambda: not site.sql(due, site.server.now))


def test_it_comes_once_each_morning_to_those_who_ask(site, service):
    go_to(site, 6)
    me, westerner, silent = site.guest(), site.guest(), site.guest()
    phone = Device(service, me, lang="lo")
    ask(me)
    ask(westerner, INDIA)
    ok(silent.put("/me/notices/preferences", zone=LAOS))
    go_to(site, 8.1)
    push = phone.next()
    assert (push.payload["url"], push.payload["tag"]) == ("#/puzzles/daily", "daily")
    assert push.payload["title"] == "ປິດສະໜາປະຈຳວັນ"
    assert 15 * HOUR < int(push.headers["TTL"]) < 16 * HOUR
    assert [one.notices() for one in (me, westerner, silent)] == [DAILY, [], []]
    first = ok(me.get("/me/notices"))

    # Neither a restart nor a journey to where the morning is later brings a second one.
    eventually(lambda: not phone.waiting())
    site.server.kill()
    site.server.start()
    ok(me.put("/me/notices/preferences"))
    ask(me, INDIA)
    go_to(site, 9.6)
    rung(site)
    assert (ok(me.get("/me/notices")), westerner.notices()) == (first, DAILY)

    ok(westerner.put("/me/notices/preferences"))
    ok(westerner.delete("/me/notices/daily"))
    site.server.skip(24 * HOUR)
    phone.next()
    rung(site)
    assert (me.notices(), westerner.notices(), phone.arrived.empty()) == (DAILY, [], True)
    assert ok(me.get("/me/notices")) != first
    ok(me.post("/me/deletion"))
    assert site.sql("SELECT * FROM alarm WHERE person = ?", me.id) == []


def test_it_waits_for_quiet_hours_to_end(site, service):
    go_to(site, 6)
    me = site.guest()
    phone = Device(service, me)
    ask(me, quiet={"start": 22 * 60, "end": 10 * 60, "zone": LAOS})
    go_to(site, 8.1)
    eventually(lambda: [due for _, due in phone.waiting() if due > site.server.now + HOUR])
    assert (me.notices(), phone.arrived.empty()) == (DAILY, True)
    go_to(site, 10.1)
    assert phone.next().payload["title"] == "Daily puzzle"


def test_it_is_left_out_for_a_puzzle_that_is_done_or_a_morning_that_is_past(site):
    go_to(site, 6)
    early, late = site.guest(), site.guest()
    ask(early)
    ok(early.delete("/me/notices/daily"))
    go_to(site, 8.1)
    rung(site)
    ask(late)
    site.server.skip(29 * HOUR)
    rung(site)
    assert early.notices() == late.notices() == []


@pytest.mark.parametrize("zone", [None, "Asia", "../UTC"])
def test_it_needs_a_time_zone(site, zone):
    answer = site.guest().put("/me/notices/preferences", daily_puzzle=True, zone=zone)
    assert refusal(answer) == "bad_preferences"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.integers(1_790_000_000, 1_890_000_000),
    st.sampled_from([LAOS, "America/Santiago", "Europe/London", "Australia/Lord_Howe"]),
)
def test_announcements_are_at_eight_on_each_day_whatever_the_clocks_do(now, zone):
    first = mornings.next_announcement(now, zone)
    second = mornings.next_announcement(first, zone)
    one, other = (datetime.fromtimestamp(at, ZoneInfo(zone)) for at in (first, second))
    assert (one.hour, one.minute, other - one) == (8, 0, timedelta(days=1))
    assert now < first <= now + 25 * HOUR
    assert mornings.day_at(mornings.next_midnight(first, zone), zone) == other.date()
