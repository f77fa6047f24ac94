import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from backend.bench import playing, startup
from backend.bench.host import hosted
from backend.bench.page import static_server
from builder.site import DIST
from tests.browser.player import PHONE, saved_game

BLOCK_STORAGE = """const get = () => { throw new DOMException("Blocked", "SecurityError"); };
for (const name of ["localStorage", "caches"]) Object.defineProperty(window, name, { get });
IDBFactory.prototype.open = get;"""
# What Chromium 114 and older allow on the main thread.
SMALL_WASM_ONLY = """{
const { Module, Instance } = WebAssembly, small = new WeakSet();
const refuse = () => { throw new RangeError("Disallowed on the main thread above 4 KB"); };
WebAssembly.Module = new Proxy(Module, { construct(_, [bytes]) {
    const module = bytes.byteLength > 4096 ? refuse() : new Module(bytes);
    small.add(module);
    return module;
} });
WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, given) => small.has(given[0]) ? new Instance(...given) : refuse(),
});
}"""


def test_the_board_shows_progress_and_keeps_a_tap_while_python_loads(visit):
    player = visit(None)
    held = []
    player.page.route("**/pyodide.asm.wasm", lambda route: held.append(route), times=1)
    player.page.route("**/numpy-*", lambda route: held.append(route), times=1)
    player.page.goto("?lang=vi&size=10&level=6", wait_until="domcontentloaded")
    player.play("e5")
    expect(player.page.locator("#loading")).to_contain_text("Đang tải")
    player.page.wait_for_function("() => document.querySelector('progress').value > 0.02")
    assert player.page.locator("progress").evaluate("bar => bar.value") < 0.9

    held[0].continue_()
    player.page.wait_for_selector("html[data-started]")
    player.sees_stones(2)
    assert player.stones()["e5"] == "x"
    player.play(next(point for point in ("a1", "j10") if point not in player.stones()))
    player.sees_stones(4)

    held[1].continue_()
    player.ready()
    expect(player.page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize(
    ("file", "fail"),
    [
        ("python_stdlib.*", lambda route: route.abort()),
        ("numpy-*", lambda route: route.fulfill(status=404)),
    ],
    ids=["the page's", "the engine's"],
)
def test_a_failed_download_is_told_and_can_be_retried(visit, errors, file, fail):
    player = visit(None)
    player.page.route(f"**/{file}", fail, times=1)
    player.page.goto("")
    expect(player.page.get_by_text("The game could not load.")).to_be_visible()
    errors.clear()
    player.page.get_by_role("button", name="Try again").click()
    player.ready().play("h8")
    player.sees_stones(2)


def test_without_the_engine_there_is_one_message_and_trying_again_keeps_the_page(visit, errors):
    player = visit(None, **PHONE, storage=saved_game("h8", level=7))
    page = player.page
    page.route("**/numpy-*", lambda route: route.abort(), times=1)
    page.goto("")
    page.wait_for_selector("html[data-started][data-failed]")
    failure = page.get_by_text("The game could not load.")
    player.go("rules")
    expect(failure).to_be_hidden()

    for route in ("analysis", "review/v=1&size=15&moves=h8h9", "puzzles/daily", ""):
        player.go(route)
        page.wait_for_selector(f"main.{route.partition('/')[0] or 'play'} [data-stone]")
        if route == "puzzles/daily":
            player.press("hint")
        waiting = player.status.locator(".busy, .working")
        expect(waiting).to_be_attached()
        expect(waiting).to_be_hidden()
        expect(failure).to_be_visible()
        expect(page.locator("#notice")).to_be_empty()

    errors[:] = [error for error in errors if "ERR_FAILED" not in error]
    page.evaluate("window.isSamePage = true")
    page.get_by_role("button", name="Try again").click()
    player.sees_stones(2)
    expect(failure).to_be_hidden()
    assert page.evaluate("window.isSamePage")


def test_from_a_plain_server_under_a_path_it_installs_and_then_plays_offline(
    visit, errors, tmp_path
):
    shutil.copytree(DIST, tmp_path / "games" / "caro")
    with static_server(tmp_path) as address:
        player = visit(f"{address}games/caro/?lang=lo", service_workers="allow")
        player.holds_a_copy()
        links = player.page.locator("#header nav a")
        screens = ["", "puzzles", "learn", "me", "rules", "analysis"]
        assert [link.get_attribute("href")[2:] for link in links.all()] == screens
        devtools = player.page.context.new_cdp_session(player.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        reasons = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {reason["errorId"] for reason in reasons} <= {"in-incognito"}

    devtools.send("Network.clearBrowserCache")
    player.page.goto(f"{address}games/caro/?level=12")
    player.ready().play("h8")
    player.sees_stones(2)
    player.sees("ຕາຂອງທ່ານ")
    assert player.hint()
    assert player.page.evaluate(
        "async () => (await document.fonts.load('1em \"Noto Sans Lao Variable\"', 'ກ')).length"
    )
    for route, shown in {
        "puzzles/daily": ".puzzles [data-stone]",
        "learn": ".learn [href^='#/learn/']",
        "quests": ".quest-tabs",
        "review/v=1&size=15&moves=h8a1i8a2j8a3k8a4l8": ".review .chart",
    }.items():
        player.go(route)
        expect(player.page.locator(shown).first).to_be_visible()

    player.open(f"{address}games/caro/?lang=ja").sees("Your move")
    errors[:] = [error for error in errors if "ERR_FAILED" not in error]


def test_with_no_http_cache_an_old_chromium_gets_each_file_once_and_within_the_budget(visit):
    player = visit(None, service_workers="allow", script=SMALL_WASM_ONLY)
    with hosted(DIST) as host:
        host.may_cache = False
        started, ready = startup.sent_until_started_and_ready(player.page, host, "?lang=lo")
        player.holds_a_copy()
    assert sum(size for _, size in started) <= 4_300_000
    assert sum(size for _, size in ready) <= 5_500_000
    assert not [path for path, _ in started if "numpy" in path or "engine_" in path]
    # The browser itself fetches the page, its styles, its fonts and its icons.
    fetched = Counter(
        path for path, _ in host.sent if path.startswith(("/runtime", "/code", "/data"))
    )
    fetched.update(path for path, _ in host.sent if path.endswith((".mo.wasm", ".py")))
    assert set(fetched.values()) == {1}


def test_damaged_storage_does_not_stop_play(visit):
    game = '{"version":1,"current":{"size":15,"moves":["h8","h8",7],"level":1,"side":"x"}}'
    damaged = {"caro.game": game, "caro.settings": "{", "caro.tally": '{"version":1,"levels":3}'}
    player = visit(storage=damaged)
    player.play("h8")
    player.sees_stones(2)
    assert player.page.evaluate("localStorage['caro.game.unreadable']") == game


def test_with_storage_blocked_the_engine_is_let_go_and_comes_back_offline(browser, visit):
    player = visit("?level=8", script=BLOCK_STORAGE)
    page = player.page
    with_engine = playing.tab_bytes(browser, page)
    assert playing.idle_bytes(browser, page) < with_engine
    assert page.workers == []

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    player.go("")
    player.play("h8")
    player.sees_stones(2)


def test_the_language_follows_the_browser_until_the_player_chooses(visit):
    player = visit(locale="lo-LA", **PHONE)
    player.sees("ຕາຂອງທ່ານ")
    loaded = "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family).join()"
    player.page.wait_for_function(f"() => {loaded}.includes('Lao')")
    player.press("languages")
    player.press("language", "vi")
    player.sees("Đến lượt bạn")

    player.reload().sees("Đến lượt bạn")
    player.press("menu")
    player.dialog.get_by_role("link", name="Cách chơi").click()
    expect(player.page.locator(".diagram")).to_have_count(8)
    expect(player.page.locator("html")).to_have_attribute("lang", "vi")


@pytest.mark.parametrize(
    ("locale", "language", "direction"),
    [
        ("zh-TW", "zh-Hant", "ltr"),
        ("zh-Hans-HK", "zh-Hans", "ltr"),
        ("zh", "zh-Hans", "ltr"),
        ("pt-PT", "pt-BR", "ltr"),
        ("ar-EG", "ar", "rtl"),
        ("sw", "en", "ltr"),
    ],
)
def test_the_first_page_is_in_the_nearest_language_before_python(
    visit, locale, language, direction
):
    page = visit(None, locale=locale).page
    page.route("**/runtime-*/*", lambda _route: None)
    page.goto("", wait_until="domcontentloaded")
    assert page.locator("html").evaluate("root => [root.lang, root.dir]") == [language, direction]
