import json

import pytest
from playwright.sync_api import expect

from tests.backend.clients import X_WINS, ok
from tests.browser.player import DESKTOP


def the_code_survives_every_other_way_out(player, code):
    page = player.page
    for leave in (
        lambda: player.press("close"),
        lambda: page.keyboard.press("Escape"),
        lambda: player.go("rules"),
        page.go_back,
    ):
        leave()
        expect(player.dialog).to_contain_text("Close without saving the recovery code?")
        player.dialog.get_by_role("button", name="Cancel").click()
        expect(page.locator("#recovery-code")).to_have_value(code)

    page.once("dialog", lambda warning: warning.dismiss())
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    expect(page.locator("#recovery-code")).to_have_value(code)


@pytest.mark.no_engine
def test_a_guest_becomes_an_account_and_looks_after_it(site, visit):
    game = site.game(site.guest("khách"), moves=X_WINS)
    player = visit("#/account", user=game.host)
    player.press("register")
    player.submit("register", password="first password")
    code = player.page.locator("#recovery-code").input_value()
    player.page.set_viewport_size({"width": 320, "height": 560})
    assert player.page.locator("#recovery-code").evaluate(
        "box => box.scrollWidth <= box.clientWidth"
    )
    player.page.set_viewport_size(DESKTOP["viewport"])
    the_code_survives_every_other_way_out(player, code)
    player.press("go-on")
    with player.page.expect_download() as download:
        player.press("export")
    (kept,) = json.loads(download.value.path().read_text())["games"]
    assert kept["moves"] == X_WINS

    player.press("sign-out")
    player.control("sign-in").wait_for()
    with_no_sign_in = []
    player.page.context.on("request", lambda request: with_no_sign_in.append(request.url))
    player.go("inbox")
    player.sees_in("page", "You are signed out.")
    assert len([url for url in with_no_sign_in if "notices" in url]) <= 2
    player.press("sign-in")
    player.submit("sign-in", name="KHÁCH", password="not the password")
    expect(player.dialog).to_contain_text("The name, password or code is wrong.")
    expect(player.page.locator("#field-name")).to_have_value("KHÁCH")
    player.press("recover")
    player.submit("recover", name="khách", code=code, password="second password")
    expect(player.page.locator("#recovery-code")).not_to_have_value(code)
    player.press("close")
    player.press("discard-code")

    player.sees_in("page", "What to send")
    player.go("account")
    elsewhere = ok(site.sign_in("khách", "second password"))["token"]
    player.press("change-password")
    player.submit("password", password="second password", new="third password")
    expect(player.page.locator("#recovery-code")).to_be_visible()
    player.press("go-on")
    assert (
        site.http.get("/api/me", headers={"Authorization": f"Bearer {elsewhere}"}).status_code
        == 401
    )

    player.press("delete")
    player.submit("delete", password="third password")
    player.sees_in("notice", "Your account is deleted.")
    player.go(f"user/{game.opponent.name}")
    player.sees_in("page", "Anonymous")

    site.server.kill()
    player.go("leaderboard")
    player.sees_in("page", "The server cannot be reached.")
    site.server.start()
    player.sees_in("page", "Nobody has played a rated game yet.")
