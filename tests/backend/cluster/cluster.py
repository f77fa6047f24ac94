"""Two nodes on one PostgreSQL database and one Redis."""

from contextlib import ExitStack, contextmanager
from copy import copy

import psycopg

from tests.backend.clients import Site, eventually
from tests.server import Server
from tests.services import Redis


def at(site, user):
    """The same person, served by this node."""
    moved = copy(user)
    moved.site = site
    return moved


def waiting_for_locks(connection):
    """How many of this database's sessions do."""
    return connection.execute(
        "SELECT count(*) FROM pg_locks WHERE NOT granted AND pid IN (SELECT pid FROM pg_locks"
        " JOIN pg_database ON oid = database WHERE datname = current_database())"
    ).fetchone()[0]


class Cluster:
    def __init__(self, sites, postgres, redis):
        self.sites, self.postgres, self.redis = sites, postgres, redis
        self.one, self.two = sites

    def skip(self, seconds):
        self.one.server.skip(seconds)

    def close_sockets(self):
        for site in self.sites:
            site.close_sockets()


@contextmanager
def running_cluster(folder, postgres, **settings):
    """Both nodes reach the empty database before either may migrate it."""
    with ExitStack() as stack:
        redis, url = stack.enter_context(Redis()), postgres.new_database()
        settings |= {"CARO_DATABASE_URL": url, "CARO_REDIS_URL": redis.url}
        servers = [Server(folder / name, time_travel=True, **settings) for name in ("one", "two")]
        servers[1].keep_time_with(servers[0])
        with psycopg.connect(url, autocommit=True) as gate:
            gate.execute("SELECT pg_advisory_lock(0, 0)")
            for server in servers:
                server.launch()
                stack.callback(server.stop)
            eventually(lambda: waiting_for_locks(gate) == len(servers), patience=120)
        for server in servers:
            server.await_address()
        yield Cluster([stack.enter_context(Site(server)) for server in servers], postgres, redis)
