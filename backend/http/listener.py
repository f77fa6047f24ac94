"""The port, and the web server on it."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import TypeVar

import uvicorn
from litestar.types import ASGIApp
from uvicorn.loops.auto import auto_loop_factory
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from backend.settings import SetupError, reason_for

T = TypeVar("T")

# A message over the API's limit gets a named error. One over this is not read, and ends the socket.
SOCKET_CUTOFF_BYTES = 1 << 20
REQUESTS_END_WITHIN = 5
# In objects gained. At Python's own figure, whatever waits between two moves is soon counted as
# old, which brings on full collections, and each of those walks every socket.
_COLLECTS_AFTER = 30_000
# Seconds between pings, where no game waits to hear that someone has gone. To ping 5,000 sockets
# every 15 s takes 3% of a core. Proxies usually cut a socket that is silent for a minute.
_SLOWER_PINGS = {"/ws/lobby": 50, "/ws/lobby/open": 50, "/ws/me": 30}


class _WebSockets(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        self.ping_interval = _SLOWER_PINGS.get(self.scope["path"], self.ping_interval)
        super().start_keepalive()


def listen(host: str, port: int) -> socket.socket:
    """Opened apart from the server, so that the address printed already takes connections."""
    if not 0 <= port <= 65535:
        raise SetupError(f"the port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise SetupError(f"cannot listen on {host} port {port}: {reason_for(error)}") from None
    # Connections inherit this. asyncio sets it only on sockets that it has opened itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class WebServer(uvicorn.Server):
    before_shutdown: Callable[[], Awaitable[None]] | None = None

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.before_shutdown:
            await self.before_shutdown()
        await super().shutdown(sockets)


def web_server(app: ASGIApp, proxies: Iterable[str]) -> WebServer:
    """It is for the one server of a process, and sets the process up to suit."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=REQUESTS_END_WITHIN,
        http="httptools",
        ws=_WebSockets,
        ws_max_size=SOCKET_CUTOFF_BYTES,
        # Compression costs 40 KB a socket.
        ws_per_message_deflate=False,
        ws_ping_interval=15,
        ws_ping_timeout=15,
    )
    server = WebServer(config)
    # uvicorn raises the signal again once stopped, which would skip closing the database.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    allow_many_sockets()
    gc.freeze()
    gc.set_threshold(_COLLECTS_AFTER)
    return server


def run_loop(main: Coroutine[None, None, T]) -> T:
    """As `asyncio.run`, but on uvloop, which exists everywhere except on Windows."""
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        return runner.run(main)


def allow_many_sockets() -> None:
    """A process usually starts with leave to open 1,024 files, and may ask for far more."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
