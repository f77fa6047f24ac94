import pytest
from playwright.sync_api import expect

from backend.wire.puzzles import SOLVER_SECONDS
from puzzles.collection import shipped
from tests.backend.clients import eventually, ok
from tests.backend.puzzles.authors import look, publish

# The solver's process yields to everything else on the machine.
SOLVER_MS = 1000 * SOLVER_SECONDS
WAITING = """JSON.parse(localStorage[
    `caro.waiting.${JSON.parse(localStorage["caro.player"]).person}`
]).progress.tries.length"""


def test_a_position_from_my_game_is_published_and_withdrawn(site, visit):
    me = site.guest("me")
    site.game(me, site.guest("friend"), ["h8", "a1", "h9", "a3", "h10", "c1", "h11", "o1", "h12"])
    player = visit("#/analysis/v=1&size=15&moves=h8a1", user=me)
    player.press("compose")
    player.sees("No forced win was found.")
    expect(player.control("publish")).to_be_disabled()
    player.press("my-games")
    player.dialog.get_by_text("friend").click()
    player.sees("X wins in 1 move")
    player.press("step", 1)
    player.sees("already over")
    player.press("step", -1)
    player.point("h11").click()
    player.sees("X wins in 2 moves")
    player.sees("First moves: h7, h11")

    player.press("publish")
    player.submit("publish", title="<b>Mine</b>")
    expect(player.dialog).to_contain_text("is published", timeout=SOLVER_MS)
    (made,) = ok(me.get("/puzzles"))["puzzles"]
    link = f"{site.server.url}/puzzle/{made['puzzle']['id']}?lang=en"
    expect(player.page.locator("#puzzle-link")).to_have_value(link)
    player.sees_in("goal", "<b>Mine</b>")

    player.go("compose/v=1&size=15&o=h8h9h10&x=a1a3c1o1&turn=o")
    player.press("publish")
    player.submit("publish", title="Again")
    player.sees_in("dialog", "already been published")
    player.dialog.get_by_role("link").click()
    player.press("ask-to-remove")
    player.press("confirm-removal")
    player.sees_in("page", "No puzzles here yet.")


@pytest.mark.full_chromium
def test_a_newcomer_solves_votes_and_reports_and_tries_reach_their_account(site, visit):
    author = site.guest()
    puzzle = publish(author, 2, "Open it").puzzle.id
    player = visit("#/community", timezone_id="Asia/Vientiane")
    player.page.get_by_role("link", name="Open it").click()
    player.move("f3")
    player.sees("Keep going")
    player.move("b3" if "g3" in player.stones() else "g3")
    player.press("vote", 1)
    player.submit("nickname", name="newcomer")
    expect(player.page.locator("#about")).to_contain_text("Solved by 1 player", timeout=SOLVER_MS)
    expect(player.page.locator(".votes b")).to_have_text("1")
    assert look(author, puzzle).score == 1
    player.press("report-puzzle")
    player.submit("report", note="dull")
    player.sees_in("notice", "Thank you.")
    assert site.sql("SELECT title, note FROM report") == [("Open it", "dull")]

    player.go("inbox")
    player.press("switch", "daily_puzzle on")
    expect(player.control("switch", "daily_puzzle off")).to_be_visible()
    player.sees_in("dialog", "Notifications")
    assert site.sql("SELECT zone FROM alarm") == [("Asia/Vientiane",)]

    # One try as a guest, and one with no way to the server.
    failed, solved = [one for one in shipped().puzzles if one.length == 1][:2]
    player.go(f"puzzles/id/{failed.id}")
    player.press("hint")
    player.sees("Hint 1")
    player.go("account")
    player.press("register")
    player.submit("register", name="newcomer", password="five in a row")
    player.press("go-on")
    player.page.wait_for_function(f"() => {WAITING} === 0")
    site.server.stop()
    player.go(f"puzzles/id/{solved.id}")
    player.move(solved.wins[0])
    player.sees("Solved!")
    assert player.page.evaluate(WAITING) == 1
    site.server.start()
    player.page.wait_for_function(f"() => {WAITING} === 0", timeout=SOLVER_MS)
    player.go("user/newcomer")
    player.sees_in("page", "2 puzzles tried")
    tries = site.sql("SELECT puzzle, solved FROM attempt ORDER BY number")
    assert tries == [(failed.id, False), (solved.id, True)]


def test_solving_my_own_puzzle_counts_toward_no_quest(site, visit):
    me, other = site.guest(), next(one for one in shipped().puzzles if one.length == 1)
    player = visit(f"#/puzzle/{publish(me, 1).puzzle.id}", user=me)
    player.move("f3")
    player.sees("Solved!")
    player.go(f"puzzles/id/{other.id}")
    player.move(other.wins[0])
    begun = eventually(lambda: ok(me.get("/me/quests")).get("achievements"))
    assert (len(begun["puzzles-25"]), "community-10" in begun) == (1, False)
