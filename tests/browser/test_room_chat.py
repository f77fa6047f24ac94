import pytest
from playwright.sync_api import expect

from tests.backend.clients import eventually, ok
from tests.browser.player import DESKTOP, PHONE

SMALL = {"width": 360, "height": 560}
# The keyboard either shrinks the page, as in a messenger, or lies over it, as in Chrome and Safari.
KEYBOARD_OVER_PAGE = """(height) => {
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    if (!height) delete visualViewport.height;
    visualViewport.dispatchEvent(new Event("resize"));
}"""
# It goes and comes back within one frame, so no observer sees the chat change its size.
KEYBOARD_BOUNCES = f"""async (height) => {{
    for (const each of [0, height]) {{
        ({KEYBOARD_OVER_PAGE})(each);
        chat.getBoundingClientRect();
    }}
    await new Promise(requestAnimationFrame);
}}"""
IS_IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hits = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
    return bottom <= visualViewport.height + 1 && hits.every((hit) => element.contains(hit));
})"""
LINES_ARE_WHOLE = "lines => lines.every((line) => line.scrollHeight <= line.clientHeight + 1)"
TO_END = "chat.scrollHeight - chat.scrollTop - chat.clientHeight"


def sees_all(player, *selectors):
    for selector in selectors:
        check = f"(s) => {{ const all = ({IS_IN_SIGHT})(s); return all[0] && all.every(Boolean) }}"
        player.page.wait_for_function(check, arg=selector)


def follows(player, text):
    expect(player.page.locator("#chat p").last).to_contain_text(text)
    player.page.wait_for_function(f"() => {TO_END} < 2")
    assert player.page.eval_on_selector_all("#chat p", LINES_ARE_WHOLE)


@pytest.mark.no_engine
def test_a_long_chat_is_readable_and_never_hides_the_board_or_the_clocks(site, visit):
    game = site.game(moves=["h8", "i9"], clock={"seconds": 1800, "increment": 0})
    opponent = game.opponent.enter(game.room)
    for n in range(100):
        opponent.say(f"{n} " + ["ສະບາຍດີ", "chúc may mắn nhé " * 25, "w" * 300][n % 3])
    player = visit(f"#/room/{game.room}", user=game.host, **PHONE | {"viewport": SMALL})
    page, game_and_label = player.page, ("#board", ".seat time", ".readers")
    follows(player, "99 ")
    page.evaluate("scrollTo(0, 9999)")
    sees_all(player, *game_and_label, "#chat", "#chat-text")

    player.press("show-chat")
    sees_all(player, *game_and_label, "#chat", "#status")
    assert page.locator("#chat").bounding_box()["height"] > 130
    # A quest's toast would lie over the message box.
    expect(page.locator("#earned")).to_have_css("visibility", "hidden")
    follows(player, "99 ")

    being_read = page.locator(f"#said-{opponent.state.chat[50].seq}")
    being_read.evaluate("e => e.scrollIntoView()")
    page.evaluate("new Promise(requestAnimationFrame)")
    place = being_read.bounding_box()["y"]
    opponent.say("while you were reading")
    player.sees_in("chat", "while you were reading")
    assert being_read.bounding_box()["y"] == pytest.approx(place, abs=1)
    player.submit("chat", text="sorry")
    follows(player, "sorry")
    page.wait_for_selector("#notice", state="hidden")

    page.evaluate(KEYBOARD_OVER_PAGE, 300)
    page.wait_for_selector(".low-viewport")
    sees_all(player, *game_and_label, "#chat", "#chat-text")
    follows(player, "sorry")
    page.evaluate(KEYBOARD_BOUNCES, 300)
    opponent.say("still there?")
    follows(player, "still there?")
    page.evaluate(KEYBOARD_OVER_PAGE, 0)
    page.set_viewport_size(SMALL | {"height": 300})
    opponent.say("draw?")
    ok(game.opponent.act(game.room, "draw"))
    follows(player, "draw?")
    sees_all(player, *game_and_label, "#chat-text", "#status .button")
    assert page.locator("#board").bounding_box()["width"] > 160

    page.set_viewport_size(SMALL)
    player.press("hide-chat")
    expect(page.locator("#board")).to_have_js_property("offsetWidth", 344)
    assert page.locator("#board").bounding_box()["width"] == 344
    page.set_viewport_size(DESKTOP["viewport"])
    opponent.say("on a desk")
    follows(player, "on a desk")
    sees_all(player, *game_and_label, "#chat", "#chat-text")


@pytest.mark.no_engine
def test_a_player_hears_of_sharing_and_of_every_offer_but_gets_no_banner_from_a_spectator(
    site, visit
):
    game = site.game(moves=["h8", "i9", "h9"])
    host, watcher = game.host.enter(game.room), site.guest().enter(game.room)
    host.send("configure", shared_chat=True)
    host.settled()
    record = """window.notices = [];
    new MutationObserver(() => notices.push(document.getElementById("notice")?.textContent))
        .observe(document, { childList: true, subtree: true, characterData: true });"""
    options = PHONE | {"viewport": SMALL}
    player = visit(f"#/room/{game.room}", user=game.opponent, script=record, **options)
    player.sees_in("notice", "The host has let spectators read the players' chat.")
    player.sees_in("say", "Spectators can read what you write too.")
    watcher.say("play h10")
    host.say("your move")
    player.sees_in("notice", "your move")
    expect(player.control("show-chat").locator(".count-badge")).to_have_text("2")
    host.say("a long message, and then more of it " * 12)
    player.sees_in("notice", "a long message")
    toast, board = (player.page.locator(each).bounding_box() for each in ("#notice", "#board"))
    assert toast["y"] >= board["y"] + board["height"]
    assert not any("h10" in (text or "") for text in player.page.evaluate("notices"))

    ok(game.host.act(game.room, "takeback"))
    player.press("act", "draw")
    player.sees("You have offered a draw.")
    host.close()
    eventually(lambda: game.state.seats[0].away_since)
    site.server.skip(61)
    expect(player.page.locator("#status .button")).to_have_text(
        ["Claim the win", "Accept", "Decline", "Cancel"]
    )
    player.page.evaluate("scrollTo(0, 0)")
    sees_all(player, "#status .button")
    assert player.page.locator("#status").bounding_box()["height"] == 84
    player.page.get_by_role("button", name="Cancel").click()
    expect(player.page.locator("[data-offer]")).to_have_count(1)
    assert [offer.action.value for offer in game.state.offers] == ["takeback"]
    player.page.get_by_role("button", name="Decline").click()
    expect(player.page.locator("[data-offer]")).to_have_count(0)
    host = game.host.enter(game.room)
    player.sees("You can offer a draw again in")
    expect(player.control("act", "draw")).to_be_disabled()
