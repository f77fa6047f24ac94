from io import BytesIO
from zipfile import ZipFile

import pytest

from web.py.board.actions import HINT
from web.py.browser.interface import StorageChange
from web.py.shell import code_loader
from web.py.ui.action_types import ActionError


def test_settings_and_language_apply_at_once_and_another_tab_follows(open_tab):
    tab, other = open_tab(), open_tab()
    tab.press("settings").press("theme", "dark").press("close")
    tab.press("languages").press("language", "ar")
    assert tab.document.root.items() >= {"theme": "dark", "lang": "ar", "dir": "rtl"}.items()
    assert "Your move" not in tab.text()
    other.browser.storage.update(tab.browser.storage)
    other.do(lambda: other.browser.fire("storage", StorageChange("caro.settings", None, "")))
    assert other.document.root["theme"] == "dark"


def test_an_unknown_action_and_a_second_handler_are_errors(open_tab):
    class Rival:
        @HINT.handler
        def do_hint(self): ...

    dispatcher = open_tab().app.dispatcher
    with pytest.raises(ActionError, match="not declared"):
        dispatcher.press("hnit", "")
    dispatcher.add(Rival())
    for clash in (lambda: dispatcher.press("hint", ""), lambda: dispatcher.add(Rival())):
        with pytest.raises(ActionError, match="two handlers"):
            clash()


def test_a_screen_waits_for_its_code_and_opens_once_that_arrives(open_tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(code_loader, "_RETRY_SECONDS", 0.01)
    tab, archive = open_tab(), BytesIO()
    tab.browser.launcher.archives["rules"] = ["rules.zip"]
    tab.go("rules").sees("could not load", "page").sees("new version", "notice")
    with ZipFile(archive, "w") as entries:
        entries.writestr("arrived", "")
    tab.browser.network.files["rules.zip"] = archive.getvalue()
    tab.sees("Five in a row wins", "lesson").press("update")
    assert (tmp_path / "arrived").exists()
    assert tab.browser.location.reloads == 1
