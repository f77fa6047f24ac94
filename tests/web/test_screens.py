"""Generated from the table of screens."""

import re

import pytest

from tests.backend.clients import X_WINS, ok
from web.py.board.study import link_to_moves
from web.py.screens import SCREENS
from web.py.shell.navigation import Navigation
from web.py.shell.routes import Place

every_screen = pytest.mark.parametrize("route", SCREENS, ids=lambda route: route.name)


def placed(*places):
    return [route for route in SCREENS if route.nav and route.nav.place in places]


def argument_for(name, site, me):
    if name in ("room", "try"):
        return site.game(me, moves=X_WINS[:3], clock={"days": 1}).room
    if name == "handover":
        return ok(site.guest().post("/me/handovers"))["code"]
    moves = link_to_moves(15, X_WINS[:3])
    return {"user": me.name, "review": moves, "analysis": moves}.get(name, "")


@every_screen
def test_a_screen_opens_and_each_of_its_controls_can_be_pressed(route, site, open_tab):
    me = site.account()
    address = f"{route.name}/{argument_for(route.name, site, me)}"
    tab = open_tab(address, user=me)

    def own_controls():
        own = (each for each in tab.controls() if each["data-action"] not in in_header)
        return {each["data-action"] for each in own}

    in_header, pressed = {"menu", "languages", "settings"}, set()
    while True:
        tab.until(lambda: "Loading…" not in tab.text() and "Connecting…" not in tab.text())
        assert tab.document.classes.split()[0] == route.name
        assert len(tab.text()) > len(tab.text("header"))
        if not (left := sorted(own_controls() - pressed)):
            break
        pressed.add(left[0])
        control = next(each for each in tab.controls() if each["data-action"] == left[0])
        tab.press(left[0], control.get("value")).go(address)


@every_screen
def test_with_no_server_a_screen_that_needs_one_gives_way_to_the_first(route, open_tab):
    tab = open_tab(route.name)
    assert tab.document.classes.split()[0] == (SCREENS[0] if route.needs_server else route).name
    is_linked = route in placed(Place.TAB, Place.SHORTCUT) and not route.needs_server
    assert (f"#/{route.name}".removesuffix("play") in tab.links("header")) == is_linked


def test_the_menu_follows_the_table_and_the_player(site, open_tab):
    me = site.guest()
    site.game(me, clock={"days": 1})
    stranger, own = open_tab(), open_tab(user=me)
    in_order = placed(Place.MENU, Place.SHORTCUT) + placed(Place.FOOT)
    listed = [f"#/{route.name}" for route in in_order]
    assert own.press("menu").sees(me.name, "dialog").links("dialog") == listed
    assert {*listed} - {*stranger.press("menu").links("dialog")} == {"#/games", "#/inbox"}
    own.until(lambda: 'aria-label="Online: 1"' in own.markup("header"))
    assert (own.document.title, own.browser.device.badge) == ("(1) Caro", 1)
    assert stranger.links("header")[1:6] == ["#/", "#/online", "#/puzzles", "#/learn", "#/me"]


@every_screen
def test_every_screen_lights_one_tab(route):
    header = Navigation(SCREENS).header(route.name).partition('class="shortcuts"')[0]
    (lit,) = re.findall(r'href="#/(\w*)" aria-current', header)
    assert (lit or "play") == (route.under or route.name)
