from backend.bench.page import answer_seconds, tap_milliseconds
from tests.browser.player import PHONE


def test_the_benchmark_can_drive_the_page_and_takes_a_reading_for_each_step(visit):
    page = visit(**PHONE).page
    assert len(answer_seconds(page, level=8, moves=3)) == 3
    assert len(tap_milliseconds(page, taps=4)) == 4
