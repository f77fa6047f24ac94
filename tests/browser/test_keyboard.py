"""Playing with keys alone, knowing only what a screen reader is told."""

import re

from playwright.sync_api import expect

from engine.rules import Point
from puzzles.collection import shipped
from tests.backend.clients import X_WINS
from tests.browser.player import saved_game


def hears(player, text):
    expect(player.page.locator("#narration[role=log] > :last-child")).to_have_text(text)


def tab_to(player, selector):
    for _ in range(40):
        if player.page.evaluate("(it) => document.activeElement.matches(it)", selector):
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def activate(player, selector):
    player.page.wait_for_selector(selector)
    tab_to(player, selector)
    player.page.keyboard.press("Enter")


def play(player, name):
    page = player.page
    page.wait_for_selector("[data-placing]")
    tab_to(player, "[role=grid]")
    page.keyboard.press("ArrowUp")
    cell = page.locator("#" + page.get_by_role("grid").get_attribute("aria-activedescendant"))
    here, there = Point.parse(cell.get_attribute("aria-label").split()[0]), Point.parse(name)
    across, up = there.col - here.col, there.row - here.row
    keys = ["Right"] * across + ["Left"] * -across + ["Up"] * up + ["Down"] * -up
    for key in keys:
        page.keyboard.press(f"Arrow{key}")
    page.keyboard.press("Enter")


def play_a_game(player):
    told = {
        "h10": "X plays h10. Open three: h8, h9, h10.",
        "h11": "X plays h11. Open four: h8, h9, h10, h11.",
        "a4": "O plays a4. Four: a1, a2, a3, a4.",
    }
    for ply, name in enumerate(X_WINS):
        play(player, name)
        hears(player, told.get(name) or re.compile(rf"{'XO'[ply % 2]} plays {name}\."))
    player.sees("X wins")
    activate(player, "[data-action=again]")
    player.sees_stones(0)


def solve_a_puzzle(player):
    puzzle = next(puzzle for puzzle in shipped().puzzles if puzzle.length == 1)
    player.go(f"puzzles/id/{puzzle.id}")
    board = player.page.get_by_role("grid", name="Board")
    expect(board).to_have_accessible_description(re.compile(rf"X: [^O]*\b{puzzle.x[0]}\b"))
    expect(player.page.get_by_role("main")).to_be_focused()
    play(player, puzzle.wins[0])
    player.sees("Solved!")


def play_in_a_room(player, game):
    player.go(f"room/{game.room}")
    player.sees("Your move")
    for own, reply in zip(X_WINS[:-1:2], X_WINS[1::2], strict=True):
        play(player, own)
        player.sees("Your opponent's move")
        game.play(reply)
    # That this four can win would be a hint.
    hears(player, "O plays a4. In a row: a1, a2, a3, a4.")
    play(player, X_WINS[-1])
    player.sees("You win!")


def chat_through_an_input_method(player, game):
    page, box = player.page, player.page.get_by_role("textbox", name="Message")
    opponent, devtools = game.opponent.enter(game.room), page.context.new_cdp_session(page)
    tab_to(player, "#chat-text")

    def compose(text):
        end = {"selectionStart": len(text), "selectionEnd": len(text)}
        devtools.send("Input.imeSetComposition", {"text": text} | end)

    compose("にほ")
    opponent.say("Again?")
    game.agree("rematch")
    player.sees_in("chat", "Again?")
    player.sees_stones(0)
    # Had the composition been cut short, this would be added to it.
    compose("にほん")
    page.keyboard.press("Enter")
    expect(box).to_have_value("にほん")
    devtools.send("Input.insertText", {"text": "日本"})
    page.keyboard.press("Enter")
    expect(page.locator("#chat .own")).to_contain_text("日本")
    assert opponent.chat() == ["Again?", "日本"]


def test_a_game_a_puzzle_and_a_room_with_its_chat_need_only_keys(site, visit):
    game = site.game()
    player = visit(user=game.host, storage=saved_game("", level=None), reduced_motion="reduce")
    player.page.evaluate("addEventListener('animationstart', () => (window.animated = true))")
    play_a_game(player)
    solve_a_puzzle(player)
    play_in_a_room(player, game)
    chat_through_an_input_method(player, game)
    assert not player.page.evaluate("window.animated")
