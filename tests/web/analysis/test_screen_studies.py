import re

from tests.backend.clients import eventually, ok
from tests.engine.test_rules import drawn_moves
from web.py.browser.interface import StorageChange
from web.py.online.home_feed import HomeFeed

GAME = "analysis/v=1&size=15&moves=h8h9j10"
TEXT = '<img src=x> & "ດີ" #1?'


def stopped(open_tab, address=GAME, **options):
    return open_tab(address, **options).press("engine")


def drawn(tab, attribute):
    return re.findall(rf'data-{attribute}="(\w+)"', tab.browser.board.overlay)


def test_analysis_goes_on_until_it_is_stopped_and_rests_in_a_hidden_tab(open_tab, monkeypatch):
    monkeypatch.setattr("engine.deepening._STEP_SECONDS", 0.01)
    tab = open_tab("analysis/v=1&size=15&moves=h8h9j10i9").sees("Depth", "gauge")
    screen, asked, seen = tab.app.router.screen, [], set()
    tab.app.computer.on_advice.append(asked.append)
    tab.until(lambda: seen.add(screen.state.progress.nodes) or len(seen) > 3)
    assert drawn(tab, "chance") == re.findall(r"<b>(\w+)</b>", tab.markup("status"))

    tab.document.is_hidden, before = True, len(asked)
    turns = iter(range(40, -1, -1))
    tab.until(lambda: not next(turns))
    assert len(asked) == before
    tab.document.is_hidden = False
    tab.do(lambda: tab.browser.fire("visibilitychange")).until(lambda: len(asked) > before)

    tab.press("engine")
    assert not screen.state.thinking
    assert "Nodes" in tab.text("gauge")


def test_analysis_ends_in_a_dead_draw_and_does_not_praise_a_move_that_loses(open_tab):
    moves = "".join(map(str, drawn_moves(10)[:97]))
    tab = open_tab(f"analysis/v=1&size=10&moves={moves}").sees("Proved: Draw", "gauge")
    tab.until(lambda: not tab.app.router.screen.state.thinking)
    assert "lost" not in tab.browser.board.overlay

    tab = open_tab("analysis/v=1&size=15&moves=h8a1i8a3j8a5k8").sees("X wins", "gauge")
    assert 'class="chance best lost"' in tab.browser.board.overlay
    assert 'class="lost"' in tab.markup("status")


def test_comments_and_marks_stay_text_and_travel_by_link_and_file(open_tab):
    tab = stopped(open_tab).press("comment").submit("comment", comment=TEXT)
    tab.press("mark").tap("h8").press("mark-shape", "arrow").tap("a1").tap("c3")
    tab.press("mark-shape", "label").tap("d4").tap("e5").tap("d4").press("mark")
    tab.press("step", -1).tap("o1").press("variation", 0).press("view", 3)
    tab.press("share").press("save", "psq").sees("only the current line").press("save", "sgf")
    tab.press("save", "png")
    assert 'data-mark="arrow"' in tab.browser.device.saved["caro.png"]

    by_link, by_file = stopped(open_tab, tab.address), stopped(open_tab, "analysis")
    sgf = tab.browser.device.saved["caro.sgf"].encode()
    by_file.do(lambda: by_file.browser.device.drop_file(sgf))
    for other in (by_link, by_file):
        other.sees(TEXT, "status").sees("3. o1")
        assert "<img" not in other.markup()
        assert other.text("moves").endswith(f"3 j10{TEXT}")
        assert drawn(other, "mark") == ["arrow", "triangle", "label"]
        assert drawn(other.press("step", -1), "mark") == []


def test_what_was_typed_outlives_the_comments_dialog(open_tab):
    tab = stopped(open_tab).press("comment")
    tab.document.fields["field-comment"] = TEXT
    tab.go("studies").go(GAME).press("comment").sees(TEXT, "dialog").press("close")
    assert TEXT not in tab.text("status")
    assert TEXT not in tab.press("step", -1).press("comment").text("dialog")
    tab.document.fields.clear()
    tab.press("close").press("step", 1).press("comment").sees("typed this earlier")
    tab.submit("comment", comment=TEXT).sees(TEXT, "status")
    assert "typed this earlier" not in tab.press("comment").text("dialog")


def test_a_file_that_cannot_open_whole_says_so(open_tab):
    tab = stopped(open_tab, "analysis")
    tab.do(lambda: tab.browser.device.drop_file(b"(;B[hh](;W[ii])(;W[hh]))")).sees("are left out")


def test_a_study_is_saved_changed_renamed_reopened_and_deleted(open_tab):
    tab = stopped(open_tab).press("save-study").submit("study-name", name=" ")
    tab.sees("Give the study a name").submit("study-name", name=TEXT).sees("Saved", "tools")
    old_address = tab.address
    tab.tap("a1").go("studies").sees(TEXT).sees("4 moves")
    tab.press("rename-study").submit("study-name", name="Second")
    link = tab.links("page")[0].removeprefix("#/")
    for address in (link, old_address):
        later = stopped(open_tab, address, storage=tab.browser.storage).sees("Second")
        assert "4 a1" in later.text("moves")
    assert "Saved" not in stopped(open_tab, link).sees("Second").text("tools")

    tab.go(link).go("analysis/v=1&size=10").tap("e5").go("studies").sees("15×15 · 4 moves")
    tab.press("ask-to-delete-study").press("delete-study").sees("no studies yet")


def test_a_tab_follows_another_that_changes_or_deletes_its_study(open_tab):
    one = stopped(open_tab).press("save-study").submit("study-name", name="Ours")
    other = stopped(open_tab, one.address, storage=one.browser.storage)
    key = f"caro.studies.{one.address.rpartition('=')[2]}"

    def tell_other():
        other.browser.storage.pop(key)
        other.browser.storage.update(one.browser.storage)
        other.do(lambda: other.browser.fire("storage", StorageChange(key, None, None)))

    one.press("comment").submit("comment", comment="Look")
    tell_other()
    other.sees("Look", "status").sees("Saved", "tools")
    one.go("studies").press("ask-to-delete-study").press("delete-study")
    tell_other()
    assert "Saved" not in other.sees("Look", "status").text("tools")


def test_the_book_is_fetched_when_the_explorer_opens_and_needs_no_server(open_tab):
    tab = stopped(open_tab, "analysis/v=1&size=15&moves=h8")
    tab.browser.network.is_cut = True
    tab.press("explore").sees("Check your connection")
    tab.browser.network.is_cut = False
    tab.press("explore-again").sees("chances of O")
    assert len(drawn(tab, "chance")) == 5
    tab.browser.network.is_cut = True
    tab.press("known-move").sees_stones(2).sees("chances of X").tap("a1").sees("not in the book")


def test_the_explorer_has_this_sites_games_but_not_while_they_are_played(site, open_tab):
    moves = ["b2", "c3", "b3", "d5", "e9", "f9"]
    game = site.game(moves=moves, size=10)
    own = open_tab("rules", user=game.host)
    own.until(lambda: own.app.shared(HomeFeed).home.rooms)
    own.go(f"analysis/v=1&size=10&moves={''.join(moves)}").press("explore")
    own.sees("a game that you are playing", "status").go("rules")

    ok(game.players[1].act(game.room, "resign"))
    eventually(lambda: not site.sql("SELECT 1 FROM game WHERE NOT explored"))
    tab = stopped(open_tab, "analysis/v=1&size=10&moves=i2h3").press("explore")
    tab.press("explore-in", "site").sees("100%1 game", "status")
    assert tab.press("example-games").links("dialog") == [f"#/game/{game.state.game}"]
    tab.press("close").press("known-move").sees("0%1 game", "status").tap("j10").sees("No game")
