"""The library that tells a file's encoding comes only with the first file."""

import pytest
from playwright.sync_api import expect

RIF = '<games><game black="1"><move>h8 i9</move></game></games>'
TWO_GAMES = "(;GM[4]SZ[15]PB[Đă\u0323ng Văn An];B[hh];W[ao];B[ih])" * 2


def choose(player, data):
    player.press("open")
    file = {"name": "games.sgf", "mimeType": "text/plain", "buffer": data}
    player.page.set_input_files("#game-file", file)


def test_the_decoder_comes_with_the_first_file_and_then_stays_for_offline_use(visit):
    player = visit(None, service_workers="allow")
    page, fetched = player.page, []
    page.context.on("request", lambda request: fetched.append(request.url))
    player.open("#/analysis")
    page.wait_for_function("() => caro.offlineCopy.state === 'complete'")
    player.press("open")
    page.fill("#game-text", RIF)
    player.press("open-text")
    player.sees_stones(2)
    assert not [url for url in fetched if "/decoder.zip" in url]

    page.context.set_offline(True)
    choose(player, TWO_GAMES.encode())
    expect(player.dialog).to_contain_text("You need the internet the first time you open a file.")
    player.press("close")

    page.context.set_offline(False)
    choose(player, f"{'ສົມສັກ ' * 40}\n{TWO_GAMES}".encode())
    expect(player.control("pick-game", 1)).to_contain_text("Đặng Văn An")
    # The name's letters need fonts that are kept only once they have been used.
    page.evaluate("document.body.offsetHeight, document.fonts.ready.then(() => {})")
    page.context.set_offline(True)
    player.reload()
    choose(player, TWO_GAMES.encode("cp1258"))
    expect(player.control("pick-game", 1)).to_contain_text("Đặng Văn An")


@pytest.mark.no_engine
def test_a_slow_file_can_be_called_off_and_a_long_one_is_paged(visit, site):
    player, held = visit("#/analysis"), []
    page = player.page
    page.route("**/decoder.zip*", lambda route: held.append(route))
    with page.expect_request("**/decoder.zip*"):
        choose(player, b"h8 i9 j9")
    expect(player.dialog).to_contain_text("Reading…")
    player.press("open-size", 20)
    expect(player.control("open-size", 20)).to_have_attribute("aria-pressed", "true")
    expect(player.dialog).to_contain_text("Reading…")
    player.press("close")
    player.play("a1")
    with page.expect_event("requestfinished", lambda request: "/decoder.zip" in request.url):
        held[0].continue_()
    player.play("b2")
    choose(player, TWO_GAMES.encode())
    expect(player.control("pick-game", 1)).to_be_visible()
    assert set(player.stones()) == {"a1", "b2"}

    player.press("close")
    choose(player, TWO_GAMES.encode() * 60)
    expect(player.control("games-from", 50)).to_be_in_viewport()
    player.control("pick-game", 49).scroll_into_view_if_needed()
    player.press("games-from", 50)
    expect(player.control("pick-game", 50)).to_be_in_viewport()
