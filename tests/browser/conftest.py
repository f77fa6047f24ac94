from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from backend.bench.chromium import QUIET_FLAGS, find_chromium
from tests.browser.player import DESKTOP, Player
from tests.server import Server

# Only ever spent when a test is about to fail.
PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    assert chromium, "Chromium is missing: run `python build.py test`"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data", CARO_RATE_LIMITS="off") as server:
        yield server


@pytest.fixture
def errors():
    """What went wrong in any page. A test that expects something to clears it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, server, errors):
    """Opens the site in a browser profile of its own. With None, it loads nothing yet."""
    contexts = []

    def note_outside(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            errors.append(f"contacted {request.url}")

    def open_site(path="", *, storage=None, **options):
        items = [{"name": name, "value": value} for name, value in (storage or {}).items()]
        state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
        context = browser.new_context(
            **DESKTOP | options, base_url=f"{server.url}/", storage_state=state
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_outside)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        player = Player(context.new_page())
        if path is not None:
            player.page.goto(path)
            player.ready()
        return player

    yield open_site
    for context in contexts:
        context.close()
