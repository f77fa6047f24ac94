import pytest

from backend.bench.page import static_server
from builder.site import build_site
from tests.backend.clients import Site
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


def test_from_a_plain_server_under_a_path_it_plays_on_a_server_elsewhere(
    site, host, visit, tmp_path
):
    build_site(tmp_path / "host/caro", api=site.server.url)
    player = visit(f"{host}caro/", service_workers="allow")
    player.holds_a_copy()
    player.go("account")
    player.press("register")
    player.submit("register", name="from elsewhere", password="a long enough password")
    player.press("go-on")

    player.go(f"room/{site.guest().open_room(side='o')}")
    player.press("join")
    player.move("e5")
    player.sees("Your opponent's move")
