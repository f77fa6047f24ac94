from gettext import NullTranslations

import pytest
from hypothesis import settings

from tests.names import seed_names
from web.py.i18n import language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    """The language is global, and building a page leaves it as it last set it."""
    monkeypatch.setattr(language, "_code", language.SOURCE_LANGUAGE)
    monkeypatch.setattr(language, "_messages", NullTranslations())


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    seed_names(item.nodeid)


def pytest_addoption(parser):
    parser.addoption("--walk-seed", type=int, default=0, help="the browser walk's seed")
    parser.addoption("--walk-steps", type=int, help="the browser walk's length")
    parser.addoption("--lag", action="store_true", help="delay the browser's frames and answers")
    parser.addoption("--quick", action="store_true", help="leave out the slow kinds of test")
    parser.addoption("--no-tabs", action="store_true", help="leave out tests that use open_tab")


def pytest_collection_modifyitems(config, items):
    for option, is_left_out in (("quick", _is_slow), ("no_tabs", _opens_a_tab)):
        if config.getoption(option):
            config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
            items[:] = [item for item in items if not is_left_out(item)]


def _opens_a_tab(item):
    """The fake browser needs CPython."""
    return "open_tab" in item.fixturenames


def _is_slow(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        item.get_closest_marker("slow")
        or item.nodeid.startswith(("tests/browser/", "tests/runtime/"))
        or "postgres" in item.fixturenames
        or parameters.get("new_site") == "postgres"
    )
