"""A player is signed out, loses the network, or looks away."""

import pytest
from playwright.sync_api import expect

from tests.backend.clients import PASSWORD, User, eventually, ok
from tests.browser.test_rooms import LOSSY, become

LONG = {"seconds": 1800, "increment": 0}
WAKE_LOCK = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    if (window.refuses) throw (window.refused = new DOMException("", "NotAllowedError"));
    locks.push({ released: false, async release() { this.released = true; } });
    return locks.at(-1);
} } });
window.held = () => locks.filter((lock) => !lock.released).length;
window.show = (visible) => {
    Object.defineProperty(document, "hidden", { value: !visible, configurable: true });
    if (!visible) for (const lock of locks) lock.released = true;
    document.dispatchEvent(new Event("visibilitychange"));
};"""


def said(game):
    return [(each.author.id, each.text) for each in game.state.chat]


@pytest.mark.no_engine
def test_a_player_who_is_signed_out_is_told_and_goes_on_with_nothing_lost(site, visit):
    me, other = site.account(), site.account()
    game = site.game(site.guest(), me, ["h8"], clock=LONG).play("i9", "h9")
    player = visit(f"#/room/{game.room}", user=me, script=LOSSY)
    page = player.page
    player.sees("Your move")
    page.evaluate("loses = { move: true, chat: true }")
    player.move("j10")
    player.submit("chat", text="mine")
    page.fill("#chat-text", "half a thou")
    elsewhere = User(site, ok(site.sign_in(me.name)))
    ok(elsewhere.post("/me/password", password=PASSWORD, new_password="another password"))
    page.wait_for_function("() => !localStorage['caro.token']")
    page.evaluate("loses = {}")
    player.sees("You are signed out.")

    become(player, other)
    player.sees("You are no longer signed in as")
    expect(page.locator("#chat-text")).to_have_value("")
    expect(page.locator("[data-pending], .pending")).to_have_count(0)
    player.submit("chat", text="theirs")
    eventually(lambda: said(game) == [(other.id, "theirs")])

    become(player, None)
    page.locator("#status [data-action=sign-in]").click()
    player.submit("sign-in", name=me.name, password="another password")
    player.sees("Your opponent's move")
    expect(page.locator("#chat-text")).to_have_value("half a thou")
    expect(page.locator("#chat .own")).to_contain_text("mine")
    assert game.state.moves[3:] == ("j10",)
    assert said(game) == [(other.id, "theirs"), (me.id, "mine")]

    # Another tab stores a new token, and this one hears of the old one's end first.
    again = ok(site.sign_in(me.name, "another password"))["token"]
    me.token = page.evaluate("localStorage['caro.token']")
    page.evaluate("(token) => localStorage['caro.token'] = token", again)
    ok(me.delete("/sessions"))
    ok(game.host.move(game.room, 4, "a1"))
    player.move("a2")
    eventually(lambda: page.wait_for_timeout(50) or len(game.state.moves) == 6)
    assert page.evaluate("localStorage['caro.token']") == again


def test_a_live_move_and_messages_made_offline_outlive_the_tab_and_are_sent_once(site, visit):
    game = site.game(moves=["h8", "i9"], clock=LONG)
    player = visit(f"#/room/{game.room}", user=game.host, service_workers="allow").holds_a_copy()
    player.sees("Your move")
    site.server.kill()
    player.sees("Reconnecting")
    player.move("h9")
    player.submit("chat", text="first")
    second = player.new_tab(f"#/room/{game.room}")
    second.submit("chat", text="second")
    player.reload()
    expect(player.point("h9")).to_have_attribute("data-pending", "")
    expect(player.page.locator("#chat .pending")).to_have_text(["first", "second"])
    player.sees("Your move will be sent when the connection is back.")

    site.server.start()
    for tab in (player, second):
        tab.sees("Your opponent's move")
        expect(tab.page.locator("#chat .own")).to_have_count(2)
        expect(tab.page.locator("[data-pending], .pending, #notice a")).to_have_count(0)
    assert game.state.moves == ("h8", "i9", "h9")
    assert said(game) == [(game.host.id, "first"), (game.host.id, "second")]
    assert game.room not in player.page.evaluate("localStorage['caro.outbox']")


@pytest.mark.no_engine
def test_the_screen_stays_awake_for_a_live_game_or_a_call_and_no_longer(site, visit):
    game = site.game(clock=LONG)
    player = visit(f"#/room/{game.room}", user=game.host, script=WAKE_LOCK)
    page = player.page

    def holds(count):
        page.wait_for_function(f"() => held() == {count}")

    player.sees("Make your first move within")
    holds(1)
    page.evaluate("show(false)")
    page.evaluate("refuses = true; show(true)")
    page.wait_for_function("() => window.refused")
    page.evaluate("show(false); refuses = false; show(true)")
    holds(1)
    site.server.skip(301)
    player.sees("made no first move")
    holds(0)
    player.press("voice")
    holds(1)
    player.go("online")
    holds(0)

    taken = page.evaluate("locks.length")
    for other in (site.game(), site.game(game.host, clock={"days": 3})):
        player.go(f"room/{other.room}")
        player.sees_in("seats", other.opponent.name)
        other.play("h8")
        player.sees_stones(1)
    assert page.evaluate("locks.length") == taken
