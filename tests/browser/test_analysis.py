import pytest
from playwright.sync_api import expect

from engine.files import read_games
from tests.browser.player import saved_game

LOST_AT_MOVE_6 = "h8 h9 g8 g9 f8 a1 e8 d8 i8"


def test_a_review_shows_where_the_game_turned_and_lets_the_player_try_again(visit):
    player = visit(storage=saved_game(LOST_AT_MOVE_6, side="o", level=4))
    player.press("review")
    player.press("stop")
    player.press("resume")
    player.sees("You allowed a forced win")
    player.sees("Turning point")
    expect(player.status.locator(".detail:has(.proved)")).to_contain_text("opponent wins in 2")
    expect(player.status).to_contain_text("would have held. It stops an open three")
    expect(player.page.locator(".chart .proved.x")).to_be_attached()
    better = player.page.locator("[data-hint]").get_attribute("data-point")
    player.page.wait_for_function("() => localStorage['caro.quests']?.includes('reviews-1')")

    marked = player.page.locator("#moves button", has_text="a1?")
    player.press("view", 1)
    expect(player.status).not_to_contain_text("allowed a forced win")
    marked.click()
    player.sees("You allowed a forced win")
    expect(marked).to_have_attribute("aria-current", "step")

    player.press("line")
    assert player.stones()[better] == "o"
    player.press("line")
    player.sees_stones(5)

    player.press("retry")
    player.press("start")
    player.sees("Your move")
    player.play(better)
    player.sees_stones(7)


def test_a_position_can_be_set_up_tried_shared_and_played_on(visit):
    player = visit("#/analysis")
    player.press("edit")
    player.play("e5 f5 g5")
    player.press("brush", "o")
    player.play("a1")
    player.press("finish-edit")
    expect(player.page.locator("#gauge")).to_contain_text("Proved: X wins in 2 moves")
    player.press("threats")
    expect(player.page.locator(".badge.x", has_text="4")).to_have_count(4)
    player.press("threats")

    player.play("o15")
    expect(player.page.locator(".candidates button").nth(1)).to_be_visible()
    player.press("step", -1)
    player.play("n14")
    expect(player.page.locator(".lines [data-action=variation]")).to_have_text(
        ["Main line", "1. n14"]
    )
    player.press("share")
    link, stones = player.dialog.locator("input").input_value(), player.stones()

    friend = visit(link)
    assert friend.stones() == stones
    friend.press("play-on")
    friend.press("next-level", 4)
    friend.press("start")
    friend.play("a2")
    friend.sees_stones(7)
    friend.reload().sees_stones(7)


@pytest.mark.no_engine
def test_the_board_follows_the_game_and_drops_no_variation_unasked(site, visit):
    player = visit(storage=saved_game("h8 h9", level=None))
    page = player.page
    lines = page.locator(".lines [data-action=variation]")

    def open_from_menu(name):
        page.locator("#header").get_by_role("link", name=name, exact=True).click()
        expect(page.locator(f"main.{name.lower()}")).to_be_visible()

    player.press("zoom")
    page.get_by_role("button", name="Zoom out").wait_for()
    open_from_menu("Analysis")
    page.get_by_role("button", name="Zoom in").wait_for()
    player.press("step", -1)
    player.play("a1")
    open_from_menu("Play")
    player.play("i8")
    open_from_menu("Analysis")
    assert player.stones() == {"h8": "x", "h9": "o", "i8": "x"}
    player.press("restore")
    expect(lines).to_have_text(["Main line", "2. a1"])

    player.press("delete-line")
    expect(player.dialog).to_contain_text("Delete this variation?")
    player.press("close")
    player.press("open")
    page.fill("#game-text", "c3 d4")
    player.press("open-text")
    expect(player.dialog).to_contain_text("Replace this game and its variations?")
    player.press("close")
    expect(lines).to_have_count(2)

    player.press("edit")
    player.play("e5")
    player.press("finish-edit")
    player.press("close")
    player.press("finish-edit")
    player.press("replace-study")
    expect(player.control("restore")).to_be_visible()
    assert player.stones() == {"h8": "x", "a1": "o", "e5": "x"}

    player.press("restore")
    player.press("delete-line")
    player.press("confirm-deletion")
    expect(page.locator("#moves button")).to_have_text(["1 h8", "2 h9"])


def test_games_come_in_by_text_file_paste_and_drop_and_go_out_as_files(visit):
    player = visit("#/analysis")
    page = player.page
    player.press("open")
    page.fill("#game-text", "1. h8 i9\n2. I9 a1")
    player.press("open-text")
    expect(player.dialog).to_contain_text("Line 2 · Move 3: i9 is already taken.")
    expect(page.locator("#game-text")).to_have_value("1. h8 i9\n2. I9 a1")
    player.press("open-size", 20)
    expect(player.control("open-size", 20)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#game-text")).to_have_value("1. h8 i9\n2. I9 a1")

    played_on = ";B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea];W[eb];B[fa];W[fb]"
    buffer = f"(;SZ[15];B[hh])(;SZ[10]PB[<b>王小明</b>]{played_on})".encode("gbk")
    page.set_input_files(
        "#game-file", {"name": "two.sgf", "mimeType": "text/plain", "buffer": buffer}
    )
    expect(player.control("pick-game", 1)).to_contain_text("<b>王小明</b>")
    player.press("pick-game", 1)
    expect(player.dialog).to_contain_text("this game is over at move 9")
    player.press("close")
    player.sees("X wins")

    player.press("share")
    for kind in ("txt", "psq", "sgf", "png"):
        with page.expect_download() as download:
            player.press("save", kind)
        data = download.value.path().read_bytes()
        if kind == "png":
            assert data.startswith(b"\x89PNG")
        else:
            assert set(map(str, read_games(data)[0].game.moves)) == set(player.stones())
    player.press("close")

    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "h8i9j10");
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    player.sees_stones(3)
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "game.psq"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, "Piskvorky 20x20, 11:11, 0\r\n1,1,5\r\n20,20,7\r\n-1\r\n")
    expect(player.point("t1")).to_have_attribute("data-stone", "o")
    page.evaluate(drop, "h8 " * 400_000)
    expect(player.dialog).to_contain_text("larger than 1 MB")


@pytest.mark.no_engine
def test_marks_by_mouse_keys_and_touch_are_saved_for_another_tab_until_storage_is_full(visit):
    player = visit("#/analysis/v=1&size=15&moves=h8i9", has_touch=True)
    page, marks = player.page, "#board [data-mark]"
    player.press("save-study")
    player.submit("study-name", name="<b>Khai cuộc</b>")
    player.sees_in("tools", "Saved")
    other = player.new_tab(page.url)
    page.bring_to_front()

    player.point("h8").click(button="right")
    player.point("c3").hover()
    page.mouse.down(button="right")
    player.point("e5").hover()
    page.mouse.up(button="right")
    player.press("mark")
    player.press("mark-shape", "square")
    player.point("k11").tap()
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    player.sees("Triangle h8, Arrow c3 e5, Square k11, Square h9")
    expect(other.page.locator(marks)).to_have_count(4)
    other.sees_in("moves", "<b>Khai cuộc</b>")

    page.evaluate("""() => {
        for (let size = 1 << 22; size > 1000; size >>= 1)
            try { localStorage[`filler ${size}`] = " ".repeat(size) } catch {}
    }""")
    player.press("comment")
    page.fill("#field-comment", "Nước này giữ trung tâm.")
    player.dialog.get_by_role("button", name="Done").click()
    player.sees_in("notice", "no room to save")
    player.reload().sees("Nước này giữ trung tâm.")
    assert "trung tâm" not in other.status.inner_text()
