from datetime import date

from web.py.puzzles import source
from web.py.puzzles.attempt import Mark


def test_the_puzzles_come_once_the_network_does_and_a_hinted_one_is_to_retry(open_tab, monkeypatch):
    monkeypatch.setattr(source, "_RETRY_SECONDS", 0.01)
    tab = open_tab()
    tab.browser.network.cut()
    tab.go("puzzles/theme/five").sees("The puzzles could not load.")
    tab.browser.network.is_cut = False
    tab.press("hint").sees("Hint 1 of 3")
    while not tab.marked("data-hint"):
        tab.press("hint")
    tab.tap(*tab.marked("data-hint")).sees("Solved!", "status")
    tab.go("puzzles").sees("Retry failed puzzles (1)").press("difficulty", "harder")
    assert 'value="harder" aria-pressed="true"' in tab.markup()


def test_a_daily_puzzle_solved_earlier_can_still_be_shared(open_tab):
    tab = open_tab("puzzles/daily").sees("Your move")
    assert "Share" not in tab.text()
    tab.app.router.screen.puzzle_store.mark_day(
        date.today(), [Mark.RIGHT], solved=True, on_time=True
    )
    tab.go("puzzles").go("puzzles/daily").sees("Your move").sees("Share", "about")
