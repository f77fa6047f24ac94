"""A second tap, or a second press of a key, does not land on what the first one brought."""

import pytest
from playwright.sync_api import expect

from tests.backend.clients import X_WINS, ok
from tests.browser.player import PHONE, saved_game

pytestmark = pytest.mark.no_engine

# Holds the shield up, however slow the machine, by keeping back the timer that would lower it.
SLOW_TIMERS = """{
    const schedule = setTimeout, held = [];
    window.setTimeout = (action, delay, ...rest) =>
        window.holds && delay > 300 && delay <= 400
            ? -held.push(action)
            : schedule(action, delay, ...rest);
    window.resumeTimers = () => {
        window.holds = false;
        held.splice(0).forEach((action) => action());
    };
}"""


def middle(control):
    control.click(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(player, press, between):
    """Press, wait until the page shows what `between` waits for, and press again."""
    page = player.page
    page.evaluate("window.holds = true")
    press()
    between()
    press()
    page.evaluate("resumeTimers()")
    expect(page.locator("#shield")).to_have_count(0)


def double_tap(player, control, between):
    place = middle(control)
    twice(player, lambda: player.page.touchscreen.tap(*place), between)
    return place


def action_at(player, place):
    find = "([x, y]) => document.elementFromPoint(x, y).closest('[data-action]')?.dataset.action"
    return player.page.evaluate(find, place)


def test_a_double_tap_acts_once_but_controls_that_repeat_act_twice(site, visit):
    game = saved_game(" ".join(X_WINS[:-1]), level=None)
    player = visit(storage=game, script=SLOW_TIMERS, **PHONE)
    page, count = player.page, player.page.locator("#stepper .count")

    double_tap(player, player.control("step", -1), lambda: expect(count).to_have_text("7 / 8"))
    expect(count).to_have_text("6 / 8")
    double_tap(player, player.point("c12"), lambda: player.sees_stones(8))
    expect(page.locator("[data-preview]")).to_have_count(0)

    # The board's own two taps.
    double_tap(player, player.point("c12"), lambda: player.sees("Play c12"))
    player.sees_stones(9)
    player.press("undo")
    player.sees_stones(8)

    player.point(X_WINS[-1]).tap()
    box = player.control("place").bounding_box()
    place = box["x"] + 8, box["y"] + box["height"] / 2
    twice(player, lambda: page.touchscreen.tap(*place), lambda: player.sees("X wins"))
    assert action_at(player, place) == "again"
    player.sees_stones(9)

    # The second tap is beside the dialog that the first opened.
    double_tap(player, player.control("menu"), lambda: expect(player.dialog).to_be_visible())
    expect(player.dialog).to_be_visible()
    player.press("close")
    player.press("again")
    player.press("menu")
    place = double_tap(
        player, player.control("close"), lambda: expect(player.dialog).to_be_hidden()
    )
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.point", place)
    expect(page.locator("[data-preview]")).to_have_count(0)

    # Both clicks come before anything is drawn.
    player.go("analysis")
    player.press("more-tools")
    page.mouse.dblclick(*middle(player.control("threats")))
    player.press("edit")
    player.press("cancel-edit")
    expect(player.control("threats")).to_have_attribute("aria-pressed", "true")


def test_a_held_or_doubled_key_acts_once_but_steps_through_moves(site, visit):
    player = visit(storage=saved_game(" ".join(X_WINS), level=None), script=SLOW_TIMERS)
    page, keys = player.page, player.page.keyboard

    player.control("step", -1).focus()
    for _ in range(3):
        keys.down("Enter")
    keys.up("Enter")
    expect(page.locator("#stepper .count")).to_have_text("6 / 9")

    def opened():
        expect(player.control("close")).to_be_focused()

    for press in (
        lambda: keys.press("Enter"),
        lambda: keys.press("Space"),
        lambda: keys.down("Enter"),
    ):
        player.control("settings").focus()
        twice(player, press, opened)
        keys.up("Enter")
        player.press("theme", "dark")
        keys.press("Escape")
        expect(player.dialog).to_be_hidden()


def test_accepting_a_takeback_with_a_double_tap_sends_none_back(site, visit):
    game = site.game(moves=X_WINS[:4])
    player = visit(f"#/room/{game.room}", user=game.host, script=SLOW_TIMERS, **PHONE)
    player.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (text) { sent.push(text); send.call(this, text); };
    }""")
    player.sees("Your move")
    ok(game.opponent.act(game.room, "takeback"))
    player.page.mouse.dblclick(*middle(player.page.get_by_role("button", name="Accept")))
    player.sees_stones(3)
    assert len([text for text in player.page.evaluate("sent") if "takeback" in text]) == 1


def test_the_place_stays_covered_until_a_slow_answer_has_come(site, visit):
    player = visit("#/account", user=site.account(), script=SLOW_TIMERS, **PHONE)
    page, held = player.page, []
    page.route("**/api/sessions", lambda route: held.append(route))
    place = middle(player.control("sign-out"))
    page.evaluate("window.holds = true")
    with page.expect_request("**/api/sessions"):
        page.touchscreen.tap(*place)
    page.wait_for_selector("html[data-busy]")
    page.evaluate("resumeTimers()")
    for _ in range(5):
        page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", place) == "shield"
    held[0].continue_()
    player.press("sign-in")
    expect(player.dialog).to_contain_text("I forgot my password")


def test_late_news_of_one_dialogs_closing_does_not_close_the_next(visit):
    player = visit()
    player.press("settings")
    expect(player.dialog).to_be_visible()
    player.page.evaluate("""() => new Promise((done) => {
        const dialog = document.querySelector("#dialog");
        const press = (action) => document.querySelector(`[data-action=${action}]`).click();
        new MutationObserver((_, observer) => {
            observer.disconnect();
            press("setup");
            // The browser may send it at any time after this, so also before the next drawing.
            dialog.dispatchEvent(new Event("close"));
            done();
        }).observe(dialog, { attributeFilter: ["open"] });
        press("close");
    })""")
    expect(player.control("start")).to_be_visible()
