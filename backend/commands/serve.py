"""`caro serve`: the site and the API."""

import argparse
import asyncio
import logging
import signal
import socket
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import uvicorn
from litestar.types import ASGIApp

from backend import metrics
from backend.app import create_app
from backend.commands import CommandError
from backend.gate import Gate
from backend.logs import start_logging
from backend.running import running_node
from backend.settings import Settings, reason_for
from backend.static import find_site

# A message over the API's limit gets a named error. One over this is not read, and ends the socket.
SOCKET_CUTOFF_BYTES = 1 << 20
REQUESTS_END_WITHIN = 5
_log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument(
        "--port", type=int, default=8000, help="default: %(default)s; 0 takes a free one"
    )


def run(args: argparse.Namespace, now: Callable[[], float] = time.time) -> int:
    site = find_site()
    if not site:
        raise CommandError("the site is not built; run `python build.py site` first")
    settings = Settings.from_environment()
    start_logging()
    with _listen(args.host, args.port) as listener:
        asyncio.run(_serve(site, settings, now, args.host, listener))
    return 0


async def _serve(
    site: Path, settings: Settings, now: Callable[[], float], host: str, listener: socket.socket
) -> None:
    with metrics.published(settings.metrics_address) as metrics_port:
        async with running_node(settings, site, now) as node:
            app = metrics.measured(Gate(create_app(site, node), settings.origins))
            server = _server(app, settings)
            port = listener.getsockname()[1]
            started = {"version": version("caro"), "node": node.id, "metrics_port": metrics_port}
            _log.info("Started", extra={"fields": started | {"port": port}})
            shown = f"[{host}]" if ":" in host else host
            print(f"Caro is at http://{shown}:{port}/", flush=True)
            await server.serve([listener])
    _log.info("Stopped")


def _server(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=list(settings.proxies),
        timeout_graceful_shutdown=REQUESTS_END_WITHIN,
        ws_max_size=SOCKET_CUTOFF_BYTES,
        # Compression costs 40 KB a socket.
        ws_per_message_deflate=False,
        ws_ping_interval=15,
        ws_ping_timeout=15,
    )
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once stopped, which would skip closing the database.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    return server


def _listen(host: str, port: int) -> socket.socket:
    """Opened here, so that the address printed already takes connections."""
    if not 0 <= port <= 65535:
        raise CommandError(f"the port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CommandError(f"cannot listen on {host} port {port}: {reason_for(error)}") from None
    # Connections inherit this. asyncio sets it only on sockets that it has opened itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
