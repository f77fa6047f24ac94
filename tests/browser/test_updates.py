import shutil

import pytest
from playwright.sync_api import expect

from backend.bench import startup
from backend.bench.checkout import write_next_release
from backend.bench.host import hosted
from builder.site import DIST
from tests.backend.clients import eventually

MARK = "import js; js.document.documentElement.dataset.{} = ''"
OFFER = """const offer = new Event("beforeinstallprompt");
offer.prompt = async () => { window.prompted = true; };
dispatchEvent(offer);"""
COMPLETE = "Caro is ready for offline play."
NOTE_TOASTS = """window.toasts = new Set();
new MutationObserver(() => toasts.add(document.getElementById("notice")?.textContent))
    .observe(document, { subtree: true, childList: true });"""
SHARED_LINKS = {
    "room/0123456789abcdef?lang=lo&fbclid=1": "?hl=lo#/room/0123456789abcdef",
    "game/a1": "#/game/a1",
    "puzzle/b2/": "#/puzzle/b2",
    "daily/2027-01-04": "#/puzzles/daily/2027-01-04",
}


@pytest.fixture
def host(tmp_path):
    with hosted(shutil.copytree(DIST, tmp_path / "host")) as host:
        yield host


def marks(page):
    return set(page.evaluate("Object.keys(document.documentElement.dataset)")) & {"page", "lazy"}


def test_a_first_visit_takes_only_what_it_needs_and_the_rest_comes_later(
    browser, visit, errors, host
):
    assert startup.bytes_before_a_tap(browser, host, "lo") <= 60_000
    host.take_count()
    player = visit(f"{host.address}?lang=lo")
    sent = host.take_count()
    assert sum(sent.values()) <= 6_300_000
    assert [path[-10:] for path in sent if path.endswith(".mo.wasm")] == ["lo.mo.wasm"]
    unneeded = ("/code/room", "/code/learn", "/puzzles-", "khmer", "myanmar")
    assert not [path for path in sent if any(part in path for part in unneeded)]

    player.page.context.set_offline(True)
    player.go("learn")
    expect(player.page.locator("#page .banner")).to_be_visible()
    player.page.context.set_offline(False)
    expect(player.page.locator("#screen.learn")).to_be_visible()
    errors[:] = [error for error in errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_an_update_comes_whole_or_not_at_all_and_leaves_an_open_page_alone(
    visit, errors, host, tmp_path
):
    player = visit(None, service_workers="allow")
    page = player.page
    page.add_init_script(NOTE_TOASTS)
    startup.visit(page, host)
    page.wait_for_function(f"() => toasts.has({COMPLETE!r})")
    player.play("h8")
    player.sees_stones(2)
    game = player.stones()
    # No file is fetched again. The page asks for the maintenance banner, in its own time.
    assert set(startup.visit(page, host)) - {"/api/maintenance"} == {"/sw.js"}
    player.press("settings")
    expect(player.dialog).to_contain_text(COMPLETE)
    player.press("close")
    assert not page.evaluate(f"toasts.has({COMPLETE!r})")

    changes = {"web/py/main.py": MARK.format("page"), "web/py/rules/screen.py": MARK.format("lazy")}
    write_next_release(tmp_path / "host", changes)
    host.cut = "/code/rules"
    page.evaluate("caro.fetchUpdate()")
    assert any(path.startswith(host.cut) for path in host.take_count())
    player.reload()
    assert marks(page) == set()

    host.cut = None
    page.evaluate("window.sameLoad = true")
    # The browser's own check, at the reload, may still be failing.
    eventually(
        lambda: page.evaluate("""async () => {
            await caro.fetchUpdate();
            return !(await (await fetch("./")).text()).includes(caro.release.version);
        }""")
    )
    player.go("rules")
    expect(page.locator(".diagram").first).to_be_visible()
    assert (marks(page), page.evaluate("window.sameLoad")) == (set(), True)

    page.context.set_offline(True)
    player.reload()
    assert marks(page) == {"page", "lazy"}
    player.go("")
    player.sees_stones(2)
    assert player.stones() == game
    eventually(lambda: len(page.evaluate("caches.keys()")) == 1)

    # In a browser that seems too old, these loads start no Python.
    page.add_init_script("delete AbortSignal.timeout")
    assert errors == []
    page.context.route("**/*", lambda route: route.abort())
    for shared, inside in SHARED_LINKS.items():
        page.goto(host.address + shared)
        assert page.url == host.address + inside
    # The sharer's language needs a font that this browser has never had.
    page.close()
    errors[:] = [error for error in errors if "too old" not in error and "ERR_FAILED" not in error]


def test_a_page_that_cannot_read_the_server_asks_for_an_update(site, visit):
    player = visit()
    later = {"status": 409, "json": {"error": "from_a_later_release"}}
    player.page.route("**/api/leaderboard*", lambda route: route.fulfill(**later))
    player.go("leaderboard")
    player.sees_in("page", "Caro has a new version.")
    with player.page.expect_event("load"):
        player.press("update")


def test_the_install_button_takes_the_browsers_offer_or_explains(visit):
    player = visit()
    player.page.evaluate(f"() => {{ {OFFER} }}")
    player.press("settings")
    player.press("install")
    player.page.wait_for_function("() => window.prompted")
    player.page.wait_for_selector("html:not([data-busy])")
    player.press("install")
    expect(player.dialog).to_contain_text("Add to Home Screen")
    player.page.evaluate("dispatchEvent(new Event('appinstalled'))")
    expect(player.page.locator("[data-action=install]")).to_have_count(0)


def test_an_invitation_does_not_wait_for_numpy(site, visit):
    player = visit(None)
    player.page.context.route("**/numpy-*", lambda _route: None)
    player.open(f"#/room/{site.guest().open_room(side='o')}")
    player.submit("join", name="in a hurry")
    player.move("e5")
    player.sees("Your opponent's move")
