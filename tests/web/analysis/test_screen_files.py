"""Opening games on the analysis board."""

from io import BytesIO
from zipfile import ZipFile

from engine.files import read_games
from engine.rules import Game
from web.py.analysis.links import link_of
from web.py.board.study import Study

ANALYSIS = "analysis/v=1&size=15&moves=a1"


def opened(tab, text):
    tab.browser.document.fields["game-text"] = text
    return tab.press("open-text")


def test_a_saved_move_list_reopens_on_its_own_board(open_tab):
    tab = open_tab("analysis/v=1&size=10&moves=h8i9").press("share").press("save", "txt")
    saved = tab.press("close").browser.device.saved["caro.txt"]
    tab.go(ANALYSIS).do(lambda: tab.browser.device.drop_file(saved.encode())).sees_stones(2)
    assert tab.address == "analysis/v=1&size=10&moves=h8i9"


def test_a_size_can_be_chosen_and_holds_for_that_game_only(open_tab):
    tab = open_tab(ANALYSIS).press("open").press("open-size", 20)
    opened(tab, "h8 i9").sees_stones(2)
    assert tab.address == "analysis/v=1&size=20&moves=h8i9"
    tab.do(lambda: tab.browser.device.drop_file(b"h8 i9 j9")).sees_stones(3)
    assert tab.address == "analysis/v=1&size=15&moves=h8i9j9"


def test_a_link_in_a_message_keeps_its_variations(open_tab):
    study = "analysis/v=1&size=15&moves=h8i9&moves=h8j9"
    tab = open_tab(ANALYSIS).press("open")
    opened(tab, f"See game 2 (https://caro.example/#/{study}).").sees_stones(2)
    assert tab.address == study


def test_the_link_of_a_named_study_is_read_by_the_page_and_as_a_file(open_tab):
    game = Game.new(10, ["e5", "f6"])
    study = f"analysis/{link_of(Study((game,), name='Ván 1').at(2))}"
    message = f"Look: https://caro.example/#/{study}."
    assert opened(open_tab(ANALYSIS).press("open"), message).sees_stones(2).address == study
    assert read_games(message)[0].game == game


def test_a_bad_game_is_listed_with_its_fault_among_the_good_ones(open_tab):
    tab = open_tab(ANALYSIS).press("open")
    opened(tab, "h8 i9 j9\nh8 oops\nh8 g7 h8").sees("Game 2 · Line 2 · Move 2: “oops”", "dialog")
    tab.press("pick-game", 2).sees("The last move, h8, is not allowed", "dialog").sees_stones(2)


def test_only_a_file_needs_the_decoder_and_offline_the_page_says_so(
    open_tab, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    tab, archive = open_tab(ANALYSIS), BytesIO()
    tab.browser.launcher.archives["decoder"] = ["decoder.zip"]
    tab.do(lambda: tab.browser.device.drop_file(b"h8 i9 j9")).sees("need the internet", "dialog")
    opened(tab, "h8 i9").sees_stones(2)
    ZipFile(archive, "w").close()
    tab.browser.network.files["decoder.zip"] = archive.getvalue()
    tab.do(lambda: tab.browser.device.drop_file(b"h8 i9 j9")).sees_stones(3)


def test_the_other_games_of_a_file_stay_at_hand(open_tab):
    tab = opened(open_tab(ANALYSIS).press("open"), "h8 i9 j9\nh8 g7").sees("2. h8 g7", "dialog")
    tab.press("pick-game", 0).sees_stones(3).press("open").press("games-from", 0)
    tab.press("pick-game", 1).sees_stones(2)
