from itertools import cycle, product
from random import Random

import pytest
from playwright.sync_api import expect

from engine.rules import SIZES
from tests.backend.clients import PASSWORD, ok
from tests.browser.test_rooms import become
from tests.names import unique

CLOCKS = [None, {"seconds": 600, "increment": 3}, {"per_move": 120}, {"days": 3}]


def combinations():
    """Every mix of what decides who gets in. The other options take turns within each way in."""
    random = Random(12)
    for way in ("link", "code", "lobby", "challenge"):
        clocks, sides, sizes = cycle(CLOCKS), cycle(["x", "o", "random"]), cycle(SIZES)
        for who in ("signed out", "guest", "account"):
            next(clocks)
            for rated, spectators in product([False, True], repeat=2):
                # A guest cannot be challenged to a rated game.
                if (way, who, rated) != ("challenge", "guest", True):
                    options = {"clock": next(clocks), "side": next(sides), "size": next(sizes)}
                    listed = way == "lobby" or random.random() < 0.5
                    yield (
                        way,
                        who,
                        options | {"rated": rated, "spectators": spectators, "listed": listed},
                    )


def come_in(friend, way, room, code):
    if way == "link":
        friend.go(f"room/{room}?zarsrc=30")
        return
    friend.go("online")
    if way == "code":
        friend.submit("code", code=code)
    else:
        friend.page.locator(f"#page a[href='#/room/{room}']").click()


def take_the_seat(friend, who, *, rated):
    if who == "signed out" and not rated:
        friend.submit("join", name=unique())
        return
    friend.press("join")
    if rated and who != "account":
        friend.submit("register", name=unique(), password=PASSWORD)
        friend.press("go-on")


@pytest.mark.no_engine
def test_every_kind_of_room_can_be_joined_by_every_way_in(site, visit):
    host, account, friend = (
        site.account(),
        site.account(),
        visit("#/rules", reduced_motion="reduce"),
    )
    for way, who, options in combinations():
        print(way, who, options)
        user = site.guest() if who == "guest" else account
        room = host.open_room(**options, opponent=user.name if way == "challenge" else None)
        socket = host.enter(room)
        become(friend, None if who == "signed out" else user)
        if (way, who) == ("challenge", "signed out"):
            friend.go(f"room/{room}")
            friend.page.locator("#invite [data-action=sign-in]").click()
            friend.submit("sign-in", name=user.name, password=PASSWORD)
            friend.press("join")
        else:
            come_in(friend, way, room, socket.state.code)
            take_the_seat(friend, who, rated=options["rated"])
        expect(friend.control("act", "abort")).to_be_visible()
        expect(friend.page.locator("[data-point]")).to_have_count(options["size"] ** 2)
        assert socket.until(lambda state: state.game).settings.spectators is options["spectators"]
        ok(host.act(room, "abort"))
        socket.close()
        friend.go("rules")

    room = host.open_room(spectators=False)
    become(friend, None)
    friend.go("online")
    friend.submit("code", code=f"Come and play! {site.server.url}/?lang=lo#/room/{room}?utm=zalo")
    friend.sees_in("invite", "invites you to play")
    ok(account.join(room))
    friend.sees_in("invite", "Both seats are taken")
    friend.press("sign-in")
    friend.submit("sign-in", name=account.name, password=PASSWORD)
    expect(friend.control("act", "abort")).to_be_visible()
