"""`caro serve`: the site and the API."""

import argparse
import ipaddress
import logging
import socket
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from backend.app import create_app
from backend.cluster import metrics
from backend.cluster.logs import start_logging
from backend.cluster.site_clock import SiteClock
from backend.errors import CommandError
from backend.http.listener import listen, run_loop, web_server
from backend.http.metrics import measured
from backend.http.security import SecurityMiddleware
from backend.http.static import find_site
from backend.server import before_closing_sockets, running_node
from backend.settings import ServerSettings

_log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument(
        "--port", type=int, default=8000, help="default: %(default)s; 0 takes a free one"
    )


def run(
    args: argparse.Namespace,
    now: Callable[[], float] = time.time,
    monotonic: Callable[[], float] = time.monotonic,
) -> int:
    """`now` is the system's clock, which may jump. Only `monotonic` measures passing time."""
    site = find_site()
    if not site:
        raise CommandError("the site is not built; run `python build.py site` first")
    settings = ServerSettings.from_environment()
    start_logging()
    with listen(args.host, args.port) as listener:
        run_loop(_serve(site, settings, SiteClock(now, monotonic), args.host, listener))
    return 0


async def _serve(
    site: Path, settings: ServerSettings, clock: SiteClock, host: str, listener: socket.socket
) -> None:
    with metrics.published(settings.metrics_address) as metrics_port:
        async with running_node(settings, site, clock) as node:
            app = measured(SecurityMiddleware(create_app(site, node), settings.origins))
            server = web_server(app, settings.proxies, node.limits.caps)
            server.before_shutdown = lambda: before_closing_sockets(node)
            port = listener.getsockname()[1]
            started = {"version": version("caro"), "node": node.id, "metrics_port": metrics_port}
            _log.info("Started", extra={"fields": started | {"port": port}})
            _warn_if_nameless(settings, listener)
            shown = f"[{host}]" if ":" in host else host
            print(f"Caro is at http://{shown}:{port}/", flush=True)
            await server.serve([listener])
    _log.info("Stopped")


def _warn_if_nameless(settings: ServerSettings, listener: socket.socket) -> None:
    """A site counts as public if it has a public address, or listens beyond this machine."""
    is_public = settings.url or not ipaddress.ip_address(listener.getsockname()[0]).is_loopback
    given = {"CARO_OPERATOR": settings.operator, "CARO_CONTACT": settings.contact}
    if is_public and (missing := [name for name, value in given.items() if not value]):
        _log.warning("Set %s, so that players know who runs this site", " and ".join(missing))
