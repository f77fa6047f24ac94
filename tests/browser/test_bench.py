import json

import pytest

from backend.bench import playing
from backend.bench.page import FORCED_WINS, QUIET_WINS, answer_seconds, tap_milliseconds
from engine.matches.openings import read_openings
from tests.browser.player import PHONE


def test_the_benchmark_can_drive_the_page_and_takes_a_reading_for_each_step(visit):
    page = visit(**PHONE).page
    assert len(answer_seconds(page, level=8, moves=3)) == 3
    assert len(tap_milliseconds(page, taps=4)) == 4
    assert page.locator("#board [data-point]").count() == 20 * 20


def test_the_benchmark_plays_whole_games_and_reads_the_tasks_and_the_memory(browser, visit):
    settings = {"caro.settings": '{"version":1,"confirm":"never"}'}
    page = visit(f"?level={playing.LEVEL}", storage=settings, **PHONE).page
    assert max(playing.task_milliseconds(browser, page, games=1)) > 0
    (tally,) = json.loads(page.evaluate("localStorage['caro.practice']"))["progress"][
        "tally"
    ].values()
    assert tally.keys() == {"8"}
    # Each of its two interpreters starts with 20 MB.
    assert playing.tab_bytes(browser, page) > 40_000_000


@pytest.mark.parametrize(("file", "count"), [(FORCED_WINS, 150), (QUIET_WINS, 100)])
def test_the_forced_wins_are_open_games(file, count):
    games = read_openings(file.read_bytes())
    assert len({game.board for game in games if not game.outcome}) == count
