from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.backend.clients import ok
from tests.backend.puzzles.authors import publish
from tests.browser.player import PHONE_ON_ITS_SIDE, SMALL_PHONE


@pytest.mark.no_engine
def test_a_moderator_is_asked_before_a_removal_or_a_ban(site, visit):
    moderator, author = site.account("referee"), site.account("author")
    assert site.server.caro("moderator", "add", moderator.name).returncode == 0
    puzzle = publish(author, title="Dull").puzzle.id
    ok(moderator.post("/reports", user=author.id, offence="spam", puzzle=puzzle))
    ok(site.guest().post("/reports", user=author.id, offence="spam"))
    player = visit("#/moderation", user=moderator)

    player.press("remove-puzzle")
    expect(player.dialog).to_contain_text("The puzzle will be deleted")
    ok(author.get(f"/puzzles/{puzzle}"))
    player.submit("moderator-note", note="a copy")
    expect(player.dialog).to_be_hidden()
    assert author.get(f"/puzzles/{puzzle}").status_code == 404

    player.press("ban-for-report")
    expect(player.dialog).to_contain_text("Their games end at once.")
    player.press("close")
    ok(author.get("/me"))
    player.press("ban-for-report")
    player.submit("order", note="adverts")
    player.sees_in("page", "Lift the ban")
    assert author.get("/me").json() == {"error": "banned"}


@pytest.mark.no_engine
def test_a_long_list_of_bans_is_shown_a_part_at_a_time(site, visit):
    moderator = site.moderator()
    for _ in range(25):
        ok(moderator.put(f"/bans/{site.guest().id}"))
    player = visit("#/moderation", user=moderator)
    bans = player.page.get_by_role("button", name="Lift the ban")
    expect(bans).to_have_count(20)
    player.press("more-bans")
    expect(bans).to_have_count(25)
    expect(player.page.get_by_role("button", name="Show more")).to_have_count(0)
    bans.first.click()
    expect(player.dialog).to_contain_text(moderator.get("/bans").json()[0]["name"])


@pytest.mark.no_engine
def test_a_banned_player_is_told_of_their_games_and_offered_no_more(site, visit):
    moderator, game = site.moderator(), site.game(moves=["h8", "h9"])
    player = visit(f"#/room/{game.room}", user=game.host, **SMALL_PHONE)
    player.sees_stones(2)
    ok(moderator.put(f"/bans/{game.host.id}"))
    expect(player.dialog).to_contain_text("Your unfinished games have ended.")
    player.press("understood")
    player.page.evaluate("location.hash = '#/online'")
    player.sees_in("page", "Sign out")
    expect(player.page.locator("#lobby")).to_have_count(0)


@pytest.mark.no_engine
def test_the_banner_is_in_the_readers_zone_and_leaves_the_board_alone(site, visit):
    moderator, game = site.moderator(), site.game(moves=["h8"])
    player = visit(
        f"#/room/{game.room}", user=game.host, timezone_id="Asia/Vientiane", **SMALL_PHONE
    )
    page = player.page
    board, banner = page.locator("#board"), page.locator("#banner")
    page.wait_for_selector("[data-stone]")
    soon = site.server.now + 600
    in_vientiane = datetime.fromtimestamp(soon, timezone(timedelta(hours=7)))
    for number, phone in enumerate((SMALL_PHONE, PHONE_ON_ITS_SIDE)):
        page.set_viewport_size(phone["viewport"])
        before = board.bounding_box()
        text = f"{number} " + "long words " * 17
        ok(moderator.put("/maintenance", starts_at=soon, seconds=5400, text=text))
        expect(banner).to_contain_text(f"{in_vientiane:%H:%M}, for 1 h 30 min")
        box = banner.bounding_box()
        assert board.bounding_box() == before
        assert box["y"] + box["height"] <= before["y"] or box["x"] >= before["x"] + before["width"]
        player.press("dismiss-banner")
        expect(page.locator("#header")).to_be_visible()
    ok(moderator.put("/maintenance", starts_at=soon + 86_400, seconds=60))
    page.wait_for_selector("#banner .read:not(.urgent)", state="attached")
    expect(banner).to_be_hidden()
    expect(page.locator("#header")).to_be_visible()
    player.go("learn")
    expect(banner).to_be_visible()
