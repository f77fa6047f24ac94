import re

import pytest
from playwright.sync_api import expect

from engine.rules import SIZES, Game
from tests.browser.player import PHONE, PHONE_ON_ITS_SIDE, saved_game
from tests.engine.test_rules import drawn_moves


def play_by_hints_to_the_end(player):
    while not player.control("again").count():
        count = len(player.stones())
        player.play(player.hint())
        over, answered = (
            player.control("again"),
            player.page.locator(f"#moves [value='{count + 2}']"),
        )
        expect(over.or_(answered).first).to_be_attached()


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_game_on_each_size_needs_no_request(visit, size):
    player = visit(f"?size={size}&level=1", service_workers="block")
    requests = []
    player.page.context.on("request", lambda request: requests.append(request.url))
    expect(player.page.locator("[data-point]")).to_have_count(size * size)

    play_by_hints_to_the_end(player)

    moves = [text.split()[1] for text in player.page.locator("#moves button").all_text_contents()]
    game = Game.new(size, moves)
    assert player.stones() == {str(move): "xo"[ply % 2] for ply, move in enumerate(game.moves)}
    player.sees({"x": "You win!", "o": " wins"}[game.outcome.value])
    expect(player.page.locator(".stroke.win").first).to_be_attached()
    expect(player.point(moves[-1])).to_have_attribute("data-last", "")
    assert requests == []


def test_swapping_on_an_empty_board_lets_the_computer_open(visit):
    player = visit()
    player.press("swap")
    player.sees_stones(1)
    assert list(player.stones().values()) == ["x"]
    player.play("a1")
    player.sees_stones(3)
    assert player.stones()["a1"] == "o"

    player.press("swap")
    player.sees_stones(4)
    player.sees("Your move")
    assert sorted(player.stones().values()) == ["o", "o", "x", "x"]


def test_undo_swap_and_a_new_game_each_cancel_the_thinking(visit):
    player = visit(storage=saved_game("h8 i9", level=12))
    # One script, so that the computer cannot have answered in between, however slow the machine.
    tap_then_press = """(action) => {
        document.querySelector("[data-point=a1]").click();
        document.querySelector(`[data-action=${action}]`).click();
    }"""
    for action, left in (("undo", {"h8", "i9"}), ("swap", {"h8", "i9", "a1"})):
        player.page.evaluate(tap_then_press, action)
        # The worker answers in order, so a late move would land before this hint.
        player.hint()
        assert set(player.stones()) == left
    player.page.evaluate(tap_then_press.replace("a1", "a2"), "new")
    player.hint()
    assert player.stones() == {}


def test_the_game_the_tally_and_the_settings_survive_a_reload(visit):
    player = visit("?size=10&level=3")
    player.play("e5")
    player.sees_stones(2)
    player.press("resign")
    player.press("give-up")
    player.sees("You resigned.")
    player.press("undo")
    player.press("settings")
    player.press("theme", "dark")
    stones = player.stones()

    player.reload()
    assert player.stones() == stones
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    player.press("resign")
    player.press("give-up")
    player.press("setup")
    expect(player.dialog).to_contain_text("Elo rating 610 Won 0 · Drawn 0 · Lost 1")


def test_two_tabs_share_one_game_and_neither_writes_back_an_old_copy(visit):
    # This tab is told of nothing while `deaf`, like one that the phone has frozen.
    deaf = 'addEventListener("storage", (e) => window.deaf && e.stopImmediatePropagation())'
    older = visit(storage=saved_game("h8 i9"), script=deaf)
    newer = older.new_tab("")
    newer.play("a1")
    newer.sees_stones(4)
    older.sees_stones(4)

    older.go("rules")
    older.page.evaluate("window.deaf = true")
    newer.play(next(name for name in ("o1", "o2") if name not in newer.stones()))
    newer.sees_stones(6)
    older.go("")
    older.sees_stones(6)
    assert older.stones() == newer.stones()

    # The computer's answer comes after the game has been replaced.
    other_game = saved_game("c3 d4")["caro.game"]
    older.page.evaluate(
        """(game) => {
            document.querySelector("[data-point]:not([data-stone])").click();
            localStorage["caro.game"] = game;
        }""",
        other_game,
    )
    for tab in (older, newer):
        tab.sees_stones(2)
    assert older.page.evaluate("localStorage['caro.game']") == other_game

    # The tab in which the move was made has gone before it could answer.
    older.page.evaluate("(game) => localStorage['caro.game'] = game", saved_game("e5")["caro.game"])
    older.page.close()
    expect(newer.point("e5")).to_have_attribute("data-stone", "x")
    newer.sees_stones(2)


def test_looking_back_places_nothing_and_a_replaced_game_can_be_had_back(visit):
    player = visit(storage=saved_game("h8 i9 h9 i8"))
    player.press("view", 2)
    assert player.stones() == {"h8": "x", "i9": "o"}
    player.press("step", 1)
    player.sees_stones(3)
    player.point("a1").click()
    player.sees("Your move")
    player.sees_stones(4)

    player.press("new")
    player.sees_stones(0)
    player.press("restore")
    player.sees_stones(4)


def test_two_people_see_a_dead_five_explained_and_get_true_hints(visit):
    player = visit()
    player.press("setup")
    player.press("next-opponent", "person")
    player.press("start")
    player.play("a5 f5 b5 c9 c5 d9 d5 e9 e5")
    player.sees("O to move")
    player.sees("Dead five")
    expect(player.page.locator(".stroke.dead")).to_be_attached()

    player.play("a1 b9 f9")
    player.sees({"g9": "It blocks a four", "h9": "It closes the far end"}[player.hint()])
    player.play("o1")
    assert player.hint() == "g9"
    player.sees("It wins now")
    expect(player.page.locator(".stroke.o")).to_be_attached()
    player.play("g9")
    player.sees("O wins")


def test_a_lost_position_is_called_lost(visit):
    player = visit(storage=saved_game("a1 f8 a15 g8 o1 h8 o15 i8"))
    player.hint()
    player.sees("Lost: the opponent can force a win in 1 move")


def test_a_draw_is_offered_when_nobody_can_win(visit):
    moves = " ".join(map(str, drawn_moves(10)[:-2]))
    player = visit(storage=saved_game(moves, size=10))
    player.sees("Neither side can make a winning line")
    player.press("draw")
    player.sees("Draw")


def test_arrow_keys_and_enter_play(visit):
    player = visit()
    for key in ("Space", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        player.page.keyboard.press(key)
    player.sees_stones(2)
    assert player.stones()["i9"] == "x"


def test_on_a_phone_a_small_point_takes_two_taps_and_gestures_place_nothing(visit):
    player = visit("?size=20", **PHONE)
    page, touch = player.page, player.page.context.new_cdp_session(player.page)

    def gesture(*frames):
        for index, fingers in enumerate([*frames, []]):
            kind = "touchEnd" if not fingers else "touchMove" if index else "touchStart"
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    player.point("c3").tap()
    player.point("k11").tap()
    expect(page.locator("[data-preview]")).to_have_attribute("data-point", "k11")
    assert player.stones() == {}
    player.point("k11").tap()
    player.sees_stones(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    gesture(*([(180 - gap, 270), (180 + gap, 270)] for gap in (30, 45, 60, 75)))
    expect(page.locator(".sheet")).to_have_attribute("style", re.compile(r"scale\(2"))
    before = player.point("k11").bounding_box()["x"]
    gesture(*([(x, 270)] for x in (180, 200, 220, 240)))
    assert player.point("k11").bounding_box()["x"] == pytest.approx(before + 60, abs=2)
    assert len(player.stones()) == 2

    # Zoomed in, a point is large enough for one tap.
    free = next(name for name in ("j10", "j12") if name not in player.stones())
    player.point(free).tap()
    player.sees_stones(4)

    player.press("new")
    expect(page.locator(".sheet")).not_to_have_attribute("style", re.compile(r"scale\(2"))
    player.point("t20").tap()
    player.press("setup")
    player.press("next-size", 10)
    player.press("start")
    player.sees("Your move")


def test_the_coach_the_result_and_the_ladder_fit_a_small_phone(visit):
    small = PHONE | {"viewport": {"width": 360, "height": 560}, "has_touch": False}
    player = visit(storage=saved_game("g8 h8 a1 i8 a3 j8 a15 k8", level=4), **small)
    page, tools = player.page, player.page.locator("#tools")
    place = tools.bounding_box()

    player.press("coach")
    player.point("o1").dblclick()
    player.sees("O has a four")
    expect(page.locator(".stroke.o")).to_be_attached()
    assert (len(player.stones()), tools.bounding_box()) == (8, place)

    player.press("play-anyway")
    player.sees("You did not block a four.")
    expect(player.status.locator("a")).to_have_attribute("href", "#/learn/block-four")
    assert tools.bounding_box() == place
    expect(player.control("share-game")).to_be_in_viewport(ratio=1)

    page.locator(".seat[data-level='4']").click()
    expect(page.locator("[data-action=next-level] .face")).to_have_count(12)
    for viewport in (PHONE_ON_ITS_SIDE["viewport"], small["viewport"]):
        page.set_viewport_size(viewport)
        for part in page.locator(".setup button, .character").all():
            expect(part).to_be_in_viewport(ratio=1)
    widths = page.locator("[data-action=next-level] .face").evaluate_all(
        """(faces) => Promise.all(faces.map(async (face) => {
            const image = new Image();
            image.src = getComputedStyle(face).backgroundImage.slice(5, -2);
            await image.decode();
            return image.width;
        }))"""
    )
    assert [width > 0 for width in widths] == [True] * 12
