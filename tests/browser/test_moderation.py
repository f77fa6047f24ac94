import pytest
from playwright.sync_api import expect

from tests.backend.clients import ok
from tests.backend.puzzles.authors import publish


@pytest.mark.no_engine
def test_a_moderator_is_asked_before_a_removal_or_a_ban(site, visit):
    moderator, author = site.account("referee"), site.account("author")
    assert site.server.caro("moderator", "add", "moderator").returncode == 0
    puzzle = publish(author, title="Dull").puzzle.id
    ok(moderator.post("/reports", user=author.id, offence="spam", puzzle=puzzle))
    ok(site.guest().post("/reports", user=author.id, offence="spam"))
    player = visit("#/moderation", user=moderator)

    player.press("remove-puzzle")
    expect(player.dialog).to_contain_text("The puzzle will be deleted")
    ok(author.get(f"/puzzles/{puzzle}"))
    player.press("confirm-removal")
    expect(player.dialog).to_be_hidden()
    assert author.get(f"/puzzles/{puzzle}").status_code == 404

    player.press("ban")
    expect(player.dialog).to_contain_text("Their games end at once.")
    player.press("close")
    ok(author.get("/me"))
    player.press("ban")
    player.press("confirm-ban")
    player.sees_in("page", "Lift the ban")
    assert author.get("/me").json() == {"error": "banned"}
