from web.py.online.backoff import Backoff


def test_a_live_game_notices_a_dead_server_in_six_seconds_and_an_idle_socket_stays_thrifty():
    live, idle = Backoff(urgent=True), Backoff()
    assert (live.quiet_seconds, live.answer_seconds) == (3, 3)
    assert (idle.quiet_seconds, idle.answer_seconds) == (15, 8)
    assert max(live.fail() for _ in range(50)) <= 2
    assert 4 <= max(idle.fail() for _ in range(50)) <= 8
    assert live.fail(rate_limited=True) >= 4


def test_a_slow_link_is_given_longer():
    assert Backoff(urgent=True, latency=2.5).answer_seconds == 5
    backoff, patience = Backoff(urgent=True), []
    for _ in range(12):
        backoff.fail()
        patience.append(backoff.answer_seconds)
    assert patience == [5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 23, 23]


def test_tabs_that_displace_each_other_slow_down_but_a_live_game_does_not():
    idle, live = Backoff(), Backoff(urgent=True)
    waits = [idle.displace() for _ in range(12)]
    assert waits[0] <= 0.5
    assert 30 <= waits[-1] <= 60
    assert max(live.displace() for _ in range(12)) <= 2
