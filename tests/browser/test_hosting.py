import pytest
from playwright.sync_api import expect

from backend.bench.page import static_server
from builder.site import build_site
from tests.backend.clients import Site, eventually
from tests.server import Server


@pytest.fixture
def host(tmp_path):
    (tmp_path / "host").mkdir()
    with static_server(tmp_path / "host") as address:
        yield address


@pytest.fixture
def site(tmp_path, host):
    with Server(tmp_path / "data", CARO_ORIGINS=host.rstrip("/")) as server, Site(server) as site:
        yield site


def test_a_new_release_takes_over_at_a_reload_and_plays_on_a_server_elsewhere(
    site, host, visit, tmp_path
):
    build_site(tmp_path / "host/caro")
    player = visit(f"{host}caro/")
    page, lobby = player.page, player.page.locator("nav [href='#/online']")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    player.play("h8")

    build_site(tmp_path / "host/caro", api=site.server.url)
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    eventually(lambda: page.evaluate("async () => !!(await navigator.serviceWorker.ready).waiting"))
    expect(lobby).to_have_count(0)
    page.reload(wait_until="commit")
    expect(lobby).to_be_visible()
    assert player.stones()["h8"] == "x"

    player.go(f"room/{site.guest().open_room(side='o')}")
    player.submit("join", name="from elsewhere")
    player.move("e5")
    player.sees("Your opponent's move")
