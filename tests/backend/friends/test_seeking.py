import pytest

from backend.notices.seek_alerts import PUSH_PAUSE, PUSH_USEFUL_FOR, REPEATS_AFTER
from tests.backend.clients import eventually, ok
from tests.backend.friends.watching import follow
from tests.backend.notices.push.service import Device, Service


def told_of(user):
    notices = ok(user.get("/me/notices"))
    return [each["other"]["id"] for each in notices if each["kind"] == "friend_seeking"]


def follower_of(site, *others):
    me = site.guest()
    ok(me.put("/me/notices/preferences", friend_seeking=True))
    for other in others:
        ok(follow(me, other))
    return me


def seek(user):
    home = user.home()
    home.send("seek", size=10, clock={"per_move": 77})
    home.settled()
    home.send("unseek")
    home.settled()


def test_only_followers_who_have_asked_are_told_and_once_in_an_hour(site):
    other, silent = site.guest(), site.guest()
    me, stranger = follower_of(site, other), follower_of(site)
    ok(follow(silent, other))
    other.open_room()
    assert told_of(me) == []
    home = me.home()
    seek(other)
    home.until(lambda home: home.unread == 1)
    assert (told_of(me), told_of(silent), told_of(stranger)) == ([other.id], [], [])
    first = ok(me.get("/me/notices"))
    seek(other)
    assert ok(me.get("/me/notices")) == first
    site.server.skip(REPEATS_AFTER + 1)
    other.open_room(listed=True)
    (second,) = ok(me.get("/me/notices"))
    assert second["id"] != first[0]["id"]


def test_it_stops_with_hiding_switching_off_blocking_and_deletion(site):
    hidden, blocked, deleted, late = others = [site.guest() for _ in range(4)]
    me = follower_of(site, *others)
    ok(hidden.put("/me/privacy", hide_presence=True))
    for other in others[:3]:
        seek(other)
    assert told_of(me) == [deleted.id, blocked.id]
    ok(blocked.ignore(me, "block"))
    ok(deleted.post("/me/deletion"))
    ok(me.put("/me/notices/preferences"))
    seek(late)
    assert told_of(me) == []


@pytest.mark.slow
def test_several_seekers_make_one_push_which_leads_to_the_lobby(new_site):
    with (
        Service() as service,
        new_site(time_travel=True, CARO_PUSH_HOSTS=service.host) as site,
    ):
        first, second, third = others = [site.guest() for _ in range(3)]
        me = follower_of(site, *others)
        device = Device(service, me)
        seek(first)
        push = device.next()
        assert (push.payload["url"], push.payload["tag"]) == ("#/online", "seeking")
        assert first.name in push.payload["body"]
        assert int(push.headers["TTL"]) <= PUSH_USEFUL_FOR
        seek(second)
        eventually(lambda: not device.waiting())
        assert told_of(me) == [second.id, first.id]
        site.server.skip(PUSH_PAUSE + 1)
        seek(third)
        assert third.name in device.next().payload["body"]
