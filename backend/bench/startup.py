"""What a first visit, a second visit and an update cost, in bytes and in time."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from backend.bench.host import Host
from backend.bench.page import phone

_SLOW_LINE = {"offline": False, "latency": 100, "downloadThroughput": 500_000}
_NOTE_READY = """new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
# Taps as soon as there is a board, and notes when the frame that has the stone has been painted.
_TAP_AT_ONCE = """(function look() {
    const point = document.querySelector("[data-point=h8]");
    point?.click();
    if (!point?.dataset.stone) return requestAnimationFrame(look);
    requestAnimationFrame(() => setTimeout(() => (window.drawnAt = performance.now())));
})()"""


@contextmanager
def _new_phone(browser: Browser) -> Iterator[Page]:
    page = phone(browser)
    try:
        yield page
    finally:
        page.context.close()


def bytes_before_a_tap(browser: Browser, host: Host, language: str) -> int:
    """All but the page and its styles is refused, so the tap cannot have needed more."""
    with _new_phone(browser) as page:
        host.take_count()
        page.route(
            "**/*",
            lambda route, request: (
                route.continue_()
                if request.resource_type in ("document", "stylesheet")
                else route.abort()
            ),
        )
        page.goto(f"{host.address}?lang={language}", wait_until="domcontentloaded")
        page.tap("[data-point=h8]")
        page.wait_for_selector("[data-point=h8][data-stone=x]")
        return sum(host.take_count().values())


def seconds_to_first_stone(browser: Browser, host: Host) -> float:
    with _new_phone(browser) as page:
        line = page.context.new_cdp_session(page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", _SLOW_LINE | {"uploadThroughput": 125_000})
        page.add_init_script(_TAP_AT_ONCE)
        page.goto(host.address, wait_until="commit")
        return float(page.wait_for_function("() => window.drawnAt").json_value()) / 1000


def cold_start(browser: Browser, host: Host, language: str = "en") -> tuple[float, int]:
    """The seconds and the bytes until `data-ready`, with nothing cached."""
    with _new_phone(browser) as page:
        host.take_count()
        # The offline copy is made after `data-ready`. Held back, it cannot race with the count.
        page.add_init_script(f"{_NOTE_READY}; navigator.serviceWorker.register = () => {{}}")
        page.goto(f"{host.address}?lang={language}", wait_until="commit")
        ready = page.wait_for_function("() => window.readyAt", polling=100).json_value()
        return float(ready) / 1000, sum(host.take_count().values())


def visit(page: Page, host: Host) -> dict[str, int]:
    """The bytes sent for each path, until the page is ready and holds the newest release."""
    host.take_count()
    page.goto(host.address)
    page.wait_for_selector("html[data-ready]")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("caro.fetchUpdate()")
    return host.take_count()
