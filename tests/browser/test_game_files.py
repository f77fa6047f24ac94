"""The library that tells a file's encoding comes only with the first file."""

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
    choose(player, b"h8")
    player.sees_stones(1)
    page.context.set_offline(True)
    player.reload()
    choose(player, TWO_GAMES.encode("cp1258"))
    expect(player.control("pick-game", 1)).to_contain_text("Đặng Văn An")
