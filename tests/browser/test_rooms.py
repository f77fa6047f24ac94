import re

import pytest
from playwright.sync_api import expect

from tests.backend.clients import X_WINS, eventually, ok
from tests.browser.player import PHONE

# Lets a test lose what a page sends or receives, as a bad network does, without closing the socket.
LOSSY = """window.loses = {};
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
    loses.sent || loses[JSON.parse(text).type] || send.call(this, text);
};
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) { set.call(this, handler && ((event) => loses.received || handler(event))); },
});"""
COUNT_SOUNDS = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) { notes += 1; start.call(this, time); };"""

SIGN_IN_FROM_ANOTHER_TAB = """(token) => {
    token ? localStorage.setItem("caro.token", token) : localStorage.removeItem("caro.token");
    dispatchEvent(new StorageEvent("storage", { key: "caro.token" }));
}"""


def become(player, user):
    """As if another tab had signed in as `user`, or with None signed out."""
    player.page.evaluate(SIGN_IN_FROM_ANOTHER_TAB, user and user.token)


def seconds_shown(player, side):
    minutes, seconds = player.page.locator(f".seat.{side} time").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.no_engine
def test_two_play_a_rated_game_while_a_third_watches_and_the_server_is_killed(site, visit):
    first, second = site.account("ຜູ້ຫຼິ້ນ ໜຶ່ງ"), site.account("<b>người hai</b>")
    host = visit("#/online", user=first)
    host.press("challenge", None)
    host.press("room-clock", "total")
    host.press("room-minutes", 30)
    host.press("room-rated", True)
    host.press("create-room")
    link = host.page.locator("#room-link").input_value()
    expect(host.page.locator(".qr")).to_be_visible()

    guest = visit(link, user=second)
    guest.sees_in("invite", "30 min + 3 s · Rated")
    guest.press("join")
    watcher = visit(link, locale="vi-VN", **PHONE)
    room = link.removeprefix(f"{site.server.url}/room/").removesuffix("?lang=en")
    players = (host, guest) if first.look(room).may.move else (guest, host)
    for ply, point in enumerate(X_WINS[:4]):
        players[ply % 2].move(point)
    watcher.sees_stones(4)
    watcher.sees_in("seats", "<b>người hai</b>")
    watcher.point("o15").tap()
    expect(watcher.page.locator("[data-placing], [data-action=resign]")).to_have_count(0)
    expect(host.page.locator("[data-action=hint], [data-action=review]")).to_have_count(0)
    guest.submit("chat", text="<i>chúc</i> may mắn")
    host.sees_in("chat", "<i>chúc</i> may mắn")

    site.server.kill()
    players[0].sees("Reconnecting")
    players[0].move(X_WINS[4])
    expect(players[0].point(X_WINS[4])).to_have_attribute("data-pending", "")
    site.server.skip(600)
    site.server.start()
    watcher.sees_stones(5)
    assert seconds_shown(watcher, "x") > 25 * 60

    for ply, point in enumerate(X_WINS[5:], 5):
        players[ply % 2].move(point)
    players[0].sees("You win!")
    watcher.sees("thắng")
    expect(watcher.page.locator(".seat.x .up")).to_have_text("+20")
    expect(watcher.page.locator("#chat")).not_to_contain_text("may mắn")

    players[1].press("act", "rematch")
    players[0].sees("wants a rematch")
    players[0].press("act", "rematch")
    players[1].sees("Your move")
    watcher.sees_stones(0)
    expect(watcher.page.locator(".score")).to_have_text("0 : 1")

    ok(first.act(room, "resign"))
    watcher.sees("không tính điểm")

    watcher.go("leaderboard")
    watcher.page.locator(".row").first.click()
    expect(watcher.page.locator(".rating")).to_have_text(["1520?", "1500?"])
    expect(watcher.page.locator(".rating-chart")).to_be_visible()
    watcher.page.locator("a[data-game]").last.click()
    watcher.sees_stones(9)


@pytest.mark.no_engine
def test_an_invitation_leads_to_a_game_in_one_step_with_offers_and_chat(site, visit):
    host = site.guest("host")
    room = host.open_room(side="o", size=10)
    socket = host.enter(room)
    guest = visit(f"?lang=lo#/room/{room}")
    guest.submit("join", name="HOST")
    guest.sees_in("notice", "ຊື່ນີ້ມີຄົນໃຊ້ແລ້ວ")
    guest.submit("join", name="ແຂກ")
    guest.move("e5")
    socket.until(lambda state: state.moves == ("e5",))

    guest.page.fill("#chat-text", "ສະບາຍ")
    ok(host.move(room, 1, "f6"))
    socket.send("chat", phrase="good_luck")
    guest.sees_in("chat", "ໂຊກດີເດີ້!")
    expect(guest.page.locator("#chat-text")).to_have_value("ສະບາຍ")

    guest.press("act", "takeback")
    socket.until(lambda state: state.offers)
    ok(host.act(room, "takeback"))
    guest.sees_stones(0)
    guest.move("d4")
    socket.until(lambda state: state.moves == ("d4",))
    ok(host.move(room, 1, "f6"))
    ok(host.act(room, "draw"))
    guest.press("act", "decline")
    socket.until(lambda state: len(state.moves) == 2 and not state.offers)

    guest.reload().sees_in("chat", "ໂຊກດີເດີ້!")
    guest.press("person", host.id)
    guest.press("ignore", "mute")
    expect(guest.page.locator("#chat")).not_to_contain_text("ໂຊກດີເດີ້!")

    socket.close()
    eventually(lambda: host.look(room).seats[0].away_since)
    site.server.skip(61)
    guest.press("act", "claim")
    guest.sees("ທ່ານຊະນະ!")


@pytest.mark.no_engine
def test_a_bad_network_loses_and_doubles_nothing(site, visit):
    game = site.game(clock={"seconds": 1800, "increment": 0})
    player = visit(f"#/room/{game.room}", user=game.host, script=LOSSY)
    page = player.page

    page.wait_for_selector("[data-placing]")
    page.evaluate("loses.sent = true")
    player.move("h8")
    player.submit("chat", text="once")
    player.sees("Sending your move")
    assert game.state.moves == ()
    page.evaluate("loses = { received: true }")
    eventually(lambda: page.wait_for_timeout(50) or game.state.chat)
    expect(player.point("h8")).to_have_attribute("data-pending", "")
    page.evaluate("loses = {}")
    player.sees("Your opponent's move")
    expect(page.locator("[data-pending], .pending")).to_have_count(0)
    assert (game.state.moves, [said.text for said in game.state.chat]) == (("h8",), ["once"])

    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    game.play("i9")
    site.server.skip(600)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    player.sees_stones(2)
    expect(page.locator(".seat.x time")).to_have_text(re.compile(r"^1[5-9]:"))


@pytest.mark.no_engine
def test_two_tabs_see_one_game_and_hear_one_sound(site, visit):
    game = site.game(moves=["h8"])
    tabs = [visit(f"#/room/{game.room}", user=game.host, script=COUNT_SOUNDS)]
    tabs.append(tabs[0].new_tab(f"#/room/{game.room}"))
    for tab in tabs:
        tab.sees_stones(1)
        tab.point("h8").click()

    def notes():
        return sum(tab.page.evaluate("notes") for tab in tabs)

    for count, move in enumerate([lambda: game.play("i9"), lambda: tabs[1].move("h9")], 1):
        move()
        for tab in tabs:
            tab.sees_stones(count + 1)
        eventually(lambda count=count: notes() >= count)
    tabs[0].sees("Your opponent's move")
    assert notes() == 2

    tabs[0].press("resign")
    tabs[0].press("give-up")
    tabs[1].sees(f"{game.host.name}\u2069 resigned.")
    tabs[1].go("online")
    tabs[1].press("challenge", game.opponent.name)
    tabs[1].press("create-room")
    tabs[1].sees_in("invite", "Waiting for")
    assert game.opponent.home().until(lambda home: home.challenges)


@pytest.mark.no_engine
def test_the_lobby_finds_games_by_code_list_pairing_and_challenge(site, visit):
    other = site.guest("other")
    listed = other.open_room(listed=True)
    other.enter(listed)
    player = visit("#/online")
    player.sees_in("page", "other")
    player.submit("code", code=" ".join(other.look(listed).code.lower()))
    player.sees_in("invite", "invites you to play")

    player.go("online")
    player.press("seek", 2)
    player.submit("nickname", name="seeker")
    player.sees_in("page", "Looking for an opponent")
    other.home().send("seek", clock={"per_move": 30})
    player.sees_in("seats", "other")
    player.press("act", "abort")
    player.sees("aborted")

    player.go("")
    challenge = other.open_room(opponent="seeker")
    player.page.locator("#notice a").click()
    player.press("act", "close")
    player.sees_in("invite", "The challenge was declined.")
    assert other.look(challenge).status.value == "closed"

    player.go("online")
    player.submit("opponent", opponent="Other")
    player.press("create-room")
    player.sees_in("invite", "Waiting for")
    assert other.home().until(lambda home: home.challenges)


@pytest.mark.no_engine
def test_the_host_shares_the_chat_and_removes_a_spectator_who_is_then_reported(site, visit):
    game, watcher = site.game(site.account("referee"), moves=["h8"]), site.guest("watcher")
    assert site.server.caro("moderator", "add", "referee").returncode == 0
    socket = watcher.enter(game.room)
    host = visit(f"#/room/{game.room}", user=game.host)
    socket.say("rude words")
    host.press("room")
    host.press("share-chat", True)
    socket.until(lambda state: state.settings.shared_chat)
    host.press("person", watcher.id)
    host.press("report")
    host.submit("report", note="see the chat")
    host.sees_in("notice", "A moderator will see")
    host.press("person", watcher.id)
    host.press("remove", watcher.id)
    assert socket.turned_away() == "removed"

    host.go("moderation")
    host.sees_in("page", "rude words")
    host.press("ban-for-report")
    host.dialog.get_by_role("button", name="Ban").click()
    host.sees_in("page", "There are no reports.")
    assert watcher.get("/me").json() == {"error": "banned"}

    become(host, watcher)
    host.go("online")
    host.press("understood")
    host.sees_in("page", "This account is banned.")
    host.press("sign-out")
    host.sees_in("page", "Quick pairing")


def test_the_engine_says_nothing_of_a_game_until_it_ends(site, visit):
    game = site.game(moves=X_WINS[:8])
    player = visit("#/games", user=game.host)
    player.sees_in("page", "Your move")
    player.go(f"analysis/v=1&size=15&moves={''.join(X_WINS[:8])}")
    player.sees_in("notice", "This is a game that you are playing.")
    player.sees("The engine is stopped.")

    game.play(X_WINS[8])
    expect(player.page).to_have_title("Caro")
    player.press("step", -1)
    player.press("step", 1)
    player.sees("It wins now")
