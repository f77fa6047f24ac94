"""A class of five plays a Swiss from the form to the podium, through their pages alone."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from backend.wire.tournaments import ROUND_BREAK, Stage, Tournament
from tests.backend.clients import eventually, ok
from tests.browser.player import SMALL_PHONE

NAMES = ["Teacher", "ສົມພອນ ວົງສະຫວັນ", "Nguyễn Thị Hà", "<b>Bo</b>", "Mai"]
X_WINS = ["e5", "a1", "e6", "a3", "e7", "a5", "e8", "a7", "e9"]
QUIET = {"caro.settings": '{"version":1,"confirm":"never","sound":"off"}'}


def boards_of(pages, look):
    """The pages of X and O in each game, once all are at their boards."""
    shown = eventually(lambda: (now := look()).ongoing and now)
    pages[shown.bye.name].sees_in("lead", "You have no opponent this round")
    games = [game for game in shown.games if game.playing]
    assert len(games) == 2
    for game in games:
        for person in (game.x, game.o):
            pages[person.name].page.wait_for_url(f"**/#/room/{game.room}")
    return [(pages[game.x.name], pages[game.o.name]) for game in games]


def play(boards, points):
    for ply, point in enumerate(points):
        for pair in boards:
            pair[ply % 2].move(point)


@pytest.mark.no_engine
def test_five_play_a_tournament_from_one_link_to_the_podium(site, visit):
    teacher = visit("#/tournaments/new", storage=QUIET)
    for name, value in {"length": 2, "size": 10, "opening": "free", "clock": "10+5"}.items():
        teacher.press(f"tournament-{name}", value)
    teacher.page.fill("#field-name", "Class 5")
    teacher.page.click(".submit-bar button")
    teacher.submit("nickname", name=NAMES[0])
    link = teacher.page.locator("#tournament-link").input_value()
    path = f"/tournaments/{teacher.page.url.rpartition('/')[2]}"
    teacher.press("join-tournament")
    pages = {NAMES[0]: teacher}
    for name in NAMES[1:]:
        pages[name] = pupil = visit(link, storage=QUIET, **SMALL_PHONE)
        pupil.page.fill("[data-submit=join-tournament] [name=name]", name)
        pupil.page.dblclick("[data-submit=join-tournament] button")
        pupil.sees_in("lead", "You are in!")
    teacher.sees_in("standings", "5 players")

    def look():
        return ok(site.stranger.get(path), Tournament)

    teacher.press("start-round")
    play(boards_of(pages, look), X_WINS)
    eventually(lambda: look().next_round_at)
    site.server.skip(ROUND_BREAK)
    boards = boards_of(pages, look)
    play(boards, X_WINS[:2])
    for _x, o in boards:
        o.press("resign")
        o.press("give-up")

    for player in pages.values():
        expect(player.page.locator(".podium li").nth(2)).to_be_visible()
    final = look()
    assert (final.status, sum(row.score for row in final.standings)) == (Stage.FINISHED, 6)
    for row in final.standings:
        pages[row.user.name].sees_in("lead", f"Your place: {row.rank} of 5")
    with teacher.page.expect_download() as download:
        teacher.press("download-csv", "standings")
    content = Path(download.value.path()).read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(content.decode().splitlines())
    assert {cell.lstrip("'") for row in rows for cell in row} >= {*NAMES}
    teacher.page.click(".tool-row a")
    teacher.press("full-screen")
    teacher.page.wait_for_function("() => document.fullscreenElement")
    expect(teacher.page.locator("#stage .podium li").first).to_contain_text(
        final.standings[0].user.name
    )
    expect(teacher.page.locator("#header")).to_be_hidden()
