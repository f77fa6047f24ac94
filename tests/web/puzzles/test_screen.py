from web.py.puzzles import screen


def test_the_puzzles_come_once_the_network_does_and_a_hinted_one_is_to_retry(open_tab, monkeypatch):
    monkeypatch.setattr(screen, "_RETRY_SECONDS", 0.01)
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
