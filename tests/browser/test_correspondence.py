import pytest
from playwright.sync_api import expect

from tests.backend.clients import eventually, ok

DAY = 86_400
WATCH_BADGE = "Navigator.prototype.setAppBadge = async (count) => { window.badge = count; };"


def play(player, point):
    player.page.wait_for_selector("[data-placing]")
    player.point(point).click()
    expect(player.point(point)).to_have_attribute("data-preview", "")
    player.press("place")


@pytest.mark.no_engine
def test_my_games_lead_from_one_confirmed_move_to_the_next(site, visit):
    me = site.guest("me")
    theirs = site.game(me, site.guest("theirs"), ["h8"], clock={"days": 1})
    later = site.game(me, site.guest("later"), clock={"days": 7})
    sooner = site.game(me, site.guest("sooner"), ["h8", "i9"], clock={"days": 3})
    player = visit("#/games", user=me, script=WATCH_BADGE)
    expect(player.page.locator(".boards b")).to_have_text(["sooner", "later", "theirs"])
    expect(player.page).to_have_title("(2) Caro")
    assert player.page.evaluate("badge") == 2
    assert player.page.locator(".boards").bounding_box()["width"] > 900

    player.page.locator(".boards a").first.click()
    play(player, "h9")
    player.page.get_by_role("link", name="Next game").click()
    player.sees_in("seats", "later")
    expect(player.page).to_have_title("(1) Caro")
    assert (sooner.state.moves, later.state.moves) == (("h8", "i9", "h9"), ())

    player.go(f"room/{theirs.room}")
    player.press("try-lines")
    player.sees_stones(1)
    for line in ("i9 h9", "g7 g8 a1 a2", "i9 j8"):
        player.play(line)
        expect(player.page.locator("#board .stroke")).to_have_count(len(line.split()))
        player.press("save-line")
        player.sees_stones(1)
    rows = ["if g7, then g8; if a1, then a2", "if i9, then j8"]
    expect(player.page.locator("#plan .row")).to_have_text(rows)
    player.press("return")
    ok(theirs.opponent.move(theirs.room, 1, "i9"))
    player.sees_stones(3)
    assert player.stones()["j8"] == "x"

    player.go("games")
    player.press("vacation", "PUT")
    player.sees_in("dialog", "costs at least one vacation day")
    player.press("close")
    assert ok(me.get("/me/vacation"))["until"] is None
    player.press("vacation", "PUT")
    player.press("begin-vacation")
    player.sees_in("page", "You are on vacation")
    site.server.skip(10 * DAY)
    expect(player.page.locator(".boards a")).to_have_count(1)
    assert later.state.result is None

    player.press("correspond")
    player.press("room-days", 14)
    player.press("create-room")
    player.sees_in("invite", "14 days a move")


@pytest.mark.no_engine
def test_my_games_mark_what_waits_until_it_is_seen(site, visit):
    me = site.guest()
    site.game(me, site.guest("quiet"), ["h8"], clock={"days": 1})
    going, over = (
        site.game(me, site.guest(name), ["h8", "h9", "h10"], clock={"days": 3})
        for name in ("going", "over")
    )
    player = visit("#/games", user=me)
    tiles = player.page.locator(".boards a")
    expect(tiles).to_have_count(3)
    ok(going.opponent.act(going.room, "draw"))
    going.opponent.enter(going.room).say("Well?")
    ok(over.opponent.act(over.room, "resign"))
    ok(over.opponent.act(over.room, "rematch"))
    busy = site.guest("busy")
    ok(busy.act(me.open_room(opponent="busy"), "close"))
    expect(tiles.locator("b")).to_have_text(["going", "busy", "over", "quiet"])
    marks = ["Challenge declined", "Your opponent wants a rematch."]
    expect(tiles.locator(".mark")).to_have_text(
        ["New message", "Your opponent offers a draw.", *marks]
    )
    tiles.first.click()
    player.sees_stones(3)
    player.go("games")
    expect(tiles.locator(".mark")).to_have_text(marks)
    player.go("inbox")
    player.sees_in("page", "You won against \u2068over\u2069. Your opponent resigned.")
    eventually(lambda: all(notice["read"] for notice in ok(me.get("/me/notices"))))
    player.go("games")
    expect(tiles.locator("b")).to_have_text(["over", "quiet", "going"])


def test_a_move_made_with_no_network_waits_and_is_sent_once_or_explained(site, visit):
    me = site.guest()
    game, overtaken = (site.game(me, clock={"days": days}) for days in (14, 1))
    player = visit(f"#/room/{game.room}", user=me, service_workers="allow")
    player.holds_a_copy()
    player.sees("Your move")
    site.server.kill()
    player.go("games")
    player.reload().page.locator(".boards a").click()
    play(player, "h8")
    player.sees("Your move will be sent when the connection is back.")
    expect(player.reload().point("h8")).to_have_attribute("data-pending", "")
    player.go("games")
    player.sees_in("page", "Sending your move")
    player.go("")
    site.server.start()
    eventually(lambda: game.state.moves == ("h8",))

    player.go(f"room/{overtaken.room}")
    player.sees("Your move")
    site.server.kill()
    play(player, "j10")
    player.page.context.set_offline(True)
    site.server.start()
    ok(me.move(overtaken.room, 0, "a1"))
    player.page.context.set_offline(False)
    player.sees_in("notice", "Your move j10 was not played. The game has moved on.")
    player.sees_stones(1)
    assert (player.stones(), game.state.moves) == ({"a1": "x"}, ("h8",))
