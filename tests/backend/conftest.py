import pytest

from tests.backend.clients import TURN_SECRET, TURN_URLS, Site
from tests.server import Server


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    data = tmp_path_factory.mktemp("shared") / "data"
    settings = {
        "CARO_RATE_LIMITS": "off",
        "CARO_ORIGINS": "https://friend.example",
        "CARO_TURN_URL": ",".join(TURN_URLS),
        "CARO_TURN_SECRET": TURN_SECRET,
    }
    with Server(data, time_travel=True, **settings) as server, Site(server) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """One server for most tests. Each makes its own people and rooms."""
    logged = shared_site.server.log
    yield shared_site
    shared_site.close_sockets()
    assert shared_site.server.log == logged


@pytest.fixture
def own_site(tmp_path):
    """A server to kill or to break."""
    server = Server(tmp_path / "data", time_travel=True, CARO_RATE_LIMITS="off")
    with server, Site(server) as site:
        yield site
