"""Measurements of the built site in Chromium, at a phone's size."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from time import perf_counter
from typing import Any

import msgspec
from playwright.sync_api import Browser, Page, sync_playwright

from backend.bench.chromium import QUIET_FLAGS
from engine.bench import Bench
from engine.matches.openings import read_openings
from engine.rules import Board, Game, Point

FORCED_WINS = Path(__file__).with_name("forced_wins.txt")
QUIET_WINS = Path(__file__).with_name("quiet_wins.txt")
_WIN_SECONDS = 3
_PATIENCE_MS = 120_000
# From the finger's lifting until the frame that has the stone is painted.
_TIME_TAPS = """() => {
    window.taps = [];
    let lifted;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => {
        const painted = new MessageChannel();
        painted.port1.onmessage = () => taps.push(performance.now() - lifted);
        painted.port2.postMessage(null);
    })).observe(document.body, { subtree: true, attributeFilter: ["data-stone"] });
}"""


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def static_server(folder: Path) -> Iterator[str]:
    """The address of a plain file server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def launched(chromium: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)


def phone(browser: Browser, **settings: str) -> Page:
    """A page in a profile of its own, with these of the player's settings."""
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, device_scale_factor=2, has_touch=True
    )
    context.set_default_timeout(_PATIENCE_MS)
    if settings:
        stored = json.dumps({"version": 1, **settings})
        context.add_init_script(f"localStorage['caro.settings'] = {stored!r}")
    return context.new_page()


@contextmanager
def ready_page(site: Path, chromium: str) -> Iterator[Page]:
    with static_server(site) as address, launched(chromium) as browser:
        page = phone(browser)
        page.goto(address)
        page.wait_for_selector("html[data-ready]")
        yield page


def _ask(page: Page, request: dict[str, object]) -> str:
    text = msgspec.json.encode(request).decode()
    return str(page.evaluate("async (request) => (await caro.engine).ask(request)", text))


def engine_bench(page: Page) -> Bench:
    return Bench(**json.loads(_ask(page, {"type": "BenchRequest"})))


def answer_seconds(page: Page, level: int, moves: int) -> list[float]:
    """How long the worker takes over each move of a game of this level against itself."""
    game = Game.new(20, ["k11", "l12"])
    times: list[float] = []
    while len(times) < moves and not game.outcome:
        start = perf_counter()
        col, row = json.loads(
            _ask(page, {"type": "MoveRequest", "board": game.board, "level": level})
        )
        times.append(perf_counter() - start)
        game = game.play(Point(col, row))
    return times


def wins_found(page: Page, wins: Path = FORCED_WINS) -> tuple[int, int]:
    """For how many of the forced wins the hint has a proof in time, and how many there are."""
    found, games = 0, read_openings(wins.read_bytes())
    for game in games:
        start = perf_counter()
        hint = json.loads(_ask(page, {"type": "HintRequest", "board": game.board}))
        found += hint["proof"] > 0 and perf_counter() - start <= _WIN_SECONDS
    return found, len(games)


def tap_milliseconds(page: Page, taps: int) -> list[float]:
    """How long each stone of a game between two people on 20x20 takes to appear."""
    page.tap("[data-action=menu]")
    page.tap("#dialog [data-action=settings]")
    page.tap("[data-action=confirm][value=never]")
    page.tap("[data-action=close]")
    page.tap(".size")
    for option in ("#dialog [value=person]", "#dialog [value='20']"):
        page.tap(option)
        # Until it is redrawn, the dialog has buttons that are about to become other ones.
        page.wait_for_selector(f"{option}[aria-pressed=true]")
    page.tap("#dialog [data-action=start]")
    page.wait_for_selector("#dialog", state="hidden")
    page.evaluate(_TIME_TAPS)
    # Pairs of each side, shifted on each row, so that nobody wins.
    points = Board(20).empty_points()
    x, o = ([p for p in points if (p.col + 2 * p.row) % 4 // 2 == side] for side in (0, 1))
    for count in range(taps):
        page.tap(f"[data-point={(x, o)[count % 2][count // 2]}]")
        page.wait_for_selector(f".count:text-is('{count + 1} / {count + 1}')")
    page.wait_for_function(f"() => taps.length >= {taps}")
    return list(page.evaluate("taps"))
