from playwright.sync_api import expect

from puzzles.lessons.library import LESSONS
from tests.browser.player import PHONE, saved_game


def tap(player, name):
    player.page.wait_for_selector("[data-placing]")
    player.point(name).tap()


def test_a_hint_leads_to_a_lesson_that_is_taken_offline_and_remembered(visit):
    lesson = LESSONS["open-four"]
    player = visit(
        storage=saved_game("d5 a1 e5 j1 f5 a10", size=10), service_workers="allow", **PHONE
    )
    page = player.holds_a_copy().page
    player.hint()
    page.context.set_offline(True)
    page.get_by_role("link", name="Lesson: The open four").tap()

    for number, step in enumerate(lesson.steps):
        player.sees(step.text)
        board = lesson.game_at(number).board
        player.sees_stones(len(board.x | board.o))
        player.press("turn-to", number + 1)

    player.sees("Win in 2 moves")
    player.reload().sees("Win in 2 moves")
    tap(player, "b6")
    player.sees("O answers like this")
    expect(player.point("c6")).to_have_attribute("data-stone", "o")
    player.press("retry")
    player.sees_stones(6)
    for _move in range(2):
        page.wait_for_selector("[data-placing]")
        tap(player, player.hint())
        expect(page.locator("[data-hint]")).to_have_count(0)
    player.sees("Solved!")

    for first, blocked, last in (("e5", "e2", "e7"), ("f6", "c3", "h8")):
        page.locator("#pages .onward").tap()
        player.sees("Win in 2 moves")
        tap(player, first)
        page.wait_for_selector("[data-last][data-stone=o]")
        tap(player, blocked if last in player.stones() else last)
        player.sees("Solved!")
    player.sees("You have finished this lesson.")
    page.get_by_role("link", name="Next lesson").tap()
    player.sees_in("topic", "Check both ends")

    page.context.set_offline(False)
    page.get_by_role("link", name="Puzzles on this theme").tap()
    player.sees_in("goal", "Dead five")
    player.go("learn/no-such-thing")
    player.sees_in("notice", "There is no such lesson.")
    player.reload()
    player.sees_in("library", f"Lessons done: 1 of {len(LESSONS)}")
    player.sees_in("library", "Next: Five in a row")
    expect(page.locator("#library .done")).to_have_attribute("href", "#/learn/open-four")
