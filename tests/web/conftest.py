"""Most of these tests also run in Pyodide, so what needs CPython is imported by its fixture."""

import asyncio
from itertools import count
from random import Random

import pytest

_DRAW_LOTS = (
    "computer.client",
    "computer.handlers.games",
    "computer.handlers.openings",
    "puzzles.screen",
    "rush.screen",
)


@pytest.fixture(scope="session")
def page_site(tmp_path_factory):
    from tests.backend.clients import Site
    from tests.server import Server

    data = tmp_path_factory.mktemp("page") / "data"
    with Server(data, CARO_RATE_LIMITS="off") as server, Site(server) as site:
        yield site


@pytest.fixture
def site(page_site):
    """A real server, which the test's tabs then use."""
    yield page_site
    page_site.close_sockets()
    assert page_site.server.log == ""


@pytest.fixture(scope="session")
def engine():
    from web.py.computer.engine_worker import EngineWorker

    return EngineWorker()


@pytest.fixture
def open_tab(request, engine, monkeypatch):
    """Starts the page at an address. It has a server if the test has a `site`."""
    from tests.web.fake_browser import FakeBrowser
    from tests.web.tab import Tab

    # The computer's moves and the puzzles that are dealt are the same in every run.
    seeds = count()
    for module in _DRAW_LOTS:
        monkeypatch.setattr(f"web.py.{module}.Random", lambda: Random(next(seeds)))
    site = request.getfixturevalue("site") if "site" in request.fixturenames else None
    errors = []

    def open_tab(address="", *, user=None, storage=(), query=""):
        stored = dict(storage) | ({"caro.token": user.token} if user else {})
        browser = FakeBrowser(address, query=query, site=site, storage=stored)
        browser.errors = errors
        return Tab(loop, browser, engine)

    # Not the current loop of the thread, which Playwright may be using for its own.
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            loop = runner.get_loop()
            loop.set_exception_handler(lambda _loop, context: errors.append(context))
            yield open_tab
            assert errors == []
    finally:
        asyncio._set_running_loop(outer)
