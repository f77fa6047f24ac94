import re
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from backend.bench.chromium import QUIET_FLAGS, find_chromium
from builder.setup import find_headless_shell
from tests.backend.clients import Site
from tests.browser.player import DESKTOP, Player
from tests.lived_in.history import lived_in_site
from tests.server import Server

FAKE_MICROPHONE = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--allow-loopback-in-peer-connection",
]
# Each test starts Python afresh, and these save a third of that.
THRIFTY = ["--disable-gpu", "--js-flags=--wasm-tiering-budget=2000000000"]
NO_WORKER = "window.Worker = class extends EventTarget { postMessage() {} }"
CUT_OFF = re.compile(
    r"net::ERR_(CONNECTION_|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH|INTERNET_DISCONNECTED)"
)
# Only ever spent when a test is about to fail.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def launch():
    with sync_playwright() as playwright:

        @cache
        def launch(program):
            assert program, "Chromium is missing: run `python build.py test`"
            flags = QUIET_FLAGS + FAKE_MICROPHONE + THRIFTY
            return playwright.chromium.launch(executable_path=program, args=flags)

        yield launch


@pytest.fixture(scope="session")
def browser(launch):
    return launch(find_headless_shell())


@pytest.fixture
def site(tmp_path):
    """A server of the test's own, with people who use it without a browser."""
    server = Server(tmp_path / "data", time_travel=True, CARO_RATE_LIMITS="off")
    with server, Site(server) as site:
        yield site
        assert server.log == ""


@pytest.fixture
def lived_in(tmp_path):
    """A server of the test's own that is full of people and games. It takes some seconds."""
    with lived_in_site(tmp_path / "data") as lived_in:
        yield lived_in
        assert lived_in.site.server.log == ""


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture
def errors():
    """What went wrong in any page. A test that expects something to clears it."""
    found = []
    yield found
    assert found == []


def _own_server(request):
    if "lived_in" in request.fixturenames:
        return request.getfixturevalue("lived_in").site.server
    return request.getfixturevalue("site").server if "site" in request.fixturenames else None


@pytest.fixture
def visit(request, launch, errors):
    """Opens the site in a browser profile of its own. With None, it loads nothing yet.

    A test that has a `site` or a `lived_in` visits that, and does not wait for the engine. One
    that is marked `no_engine` never starts it. There is no offline copy without
    `service_workers="allow"`. With an `origin`, it goes through the proxy that is there.
    """
    is_full = request.node.get_closest_marker("full_chromium")
    browser = launch(find_chromium() if is_full else find_headless_shell())
    own = _own_server(request)
    server = own or request.getfixturevalue("shared_server")
    has_no_engine = request.node.get_closest_marker("no_engine")
    readiness = "data-started" if own or has_no_engine else "data-ready"
    contexts = []

    def note_outside(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            errors.append(f"contacted {request.url}")

    def note_error(origin, has_copy, line):
        url = line.location["url"]
        # The browser logs each refusal and each lost connection, which the page deals with.
        from_server = "/api/" in url or line.text.startswith("WebSocket conn")
        # Offline, the page does without the files that it has never used.
        is_optional = any(part in url for part in ("/first-", "/decoder."))
        # A picture or a font may be on its way just as a test takes the server or the network away.
        is_cut_off = not has_copy and url.startswith(f"{origin}/") and CUT_OFF.search(line.text)
        if line.type == "error" and not (from_server or is_optional or is_cut_off):
            errors.append(f"{line.text} ({url})")

    def open_site(path="", *, user=None, storage=None, script=None, origin=server.url, **options):
        stored = (storage or {}) | ({"caro.token": user.token} if user else {})
        items = [{"name": name, "value": value} for name, value in stored.items()]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        context = browser.new_context(
            **DESKTOP | {"service_workers": "block"} | options,
            base_url=f"{origin}/",
            storage_state=state,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_outside)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        has_copy = options.get("service_workers") == "allow"
        context.on("console", partial(note_error, origin, has_copy))
        if request.config.getoption("lag"):
            context.add_init_script(path=Path(__file__).with_name("lag.js"))
        if has_no_engine:
            context.add_init_script(NO_WORKER)
        if script:
            context.add_init_script(script)
        player = Player(context.new_page(), readiness)
        return player if path is None else player.open(path)

    yield open_site
    for context in contexts:
        context.close()
