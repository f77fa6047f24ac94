"""What a node counts for Prometheus. No label names a person or a room."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Gauge, Histogram, start_http_server

from backend.settings import SetupError, reason_for

REQUESTS = Counter("caro_requests", "HTTP answers", ["method", "route", "status"])
REQUEST_TIME = Histogram("caro_request_seconds", "From a request to the start of its answer")
SOCKETS = Gauge("caro_sockets", "Open websockets")
RATE_LIMITED = Counter("caro_rate_limited", "Refusals by a rate limit", ["limit"])
WRITES = Histogram("caro_write_seconds", "Transactions, with their waiting and repeats")
CONFLICTS = Counter("caro_write_conflicts", "Transactions that lost to another, and were repeated")
JOB_FAILURES = Counter("caro_job_failures", "Failed runs of a repeated job", ["job"])
LOGGED = Counter("caro_log_entries", "Log entries, also those left out as repeats", ["level"])
NODES = Gauge("caro_nodes", "The nodes that this one knows to be running, itself included")
REDIS_UP = Gauge("caro_redis_up", "Whether this node hears Redis")


@contextmanager
def published(address: tuple[str, int] | None) -> Iterator[int | None]:
    """On a port of their own, which it gives, so that no proxy can pass them on by mistake."""
    if not address:
        yield None
        return
    try:
        server, _ = start_http_server(address[1], address[0])
    except OSError as error:
        raise SetupError(f"cannot listen on CARO_METRICS_ADDRESS: {reason_for(error)}") from None
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
