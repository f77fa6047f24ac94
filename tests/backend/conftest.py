from contextlib import ExitStack, contextmanager

import pytest

from builder.floors import FLOORS
from tests.backend.clients import TURN_SECRET, TURN_URLS, Site
from tests.server import Server
from tests.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_site(request, tmp_path_factory):
    """Whatever uses this runs twice: on SQLite, and on PostgreSQL with Redis.

    The second server also has the oldest libraries that are allowed, and the first the newest.
    """

    @contextmanager
    def start(**options):
        with ExitStack() as stack:
            if request.param == "postgres":
                options["CARO_DATABASE_URL"] = postgres.new_database()
                options["CARO_REDIS_URL"] = stack.enter_context(Redis()).url
                options["PYTHONPATH"] = str(FLOORS)
            data = tmp_path_factory.mktemp("site") / "data"
            yield stack.enter_context(Site(stack.enter_context(Server(data, **options))))

    postgres = request.getfixturevalue("postgres") if request.param == "postgres" else None
    return start


@pytest.fixture(scope="session")
def shared_site(new_site):
    with new_site(
        time_travel=True,
        CARO_RATE_LIMITS="off",
        CARO_ORIGINS="https://friend.example",
        CARO_TURN_URL=",".join(TURN_URLS),
        CARO_TURN_SECRET=TURN_SECRET,
    ) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """One server for most tests. Each makes its own people and rooms."""
    logged = shared_site.server.log
    yield shared_site
    shared_site.close_sockets()
    assert shared_site.server.log == logged


@pytest.fixture
def own_site(new_site):
    """A server to kill or to break."""
    with new_site(time_travel=True, CARO_RATE_LIMITS="off") as site:
        yield site


@pytest.fixture
def sqlite_site(tmp_path):
    """As `own_site`, for what the database has no part in, or only SQLite has."""
    server = Server(tmp_path / "data", time_travel=True, CARO_RATE_LIMITS="off")
    with server, Site(server) as site:
        yield site
