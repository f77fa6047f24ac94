"""The port, and the web server on it."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

import uvicorn
from litestar.types import ASGIApp
from uvicorn.loops.auto import auto_loop_factory

from backend.cluster.rate_limits import DEFAULT_CAPS, Cap
from backend.http.protocols import Requests
from backend.settings import SetupError, reason_for

T = TypeVar("T")

REQUESTS_END_WITHIN = 5
# uvloop accepts one connection for each listener on each turn of the loop, which on a busy server
# is too few to let a crowd back in. So the port has this many listeners.
ACCEPTS_AT_ONCE = 32
_BACKLOG = 4096
# The young generations are collected often, so that each pause is short. A full collection walks
# every socket, so it must be rare: at Python's own figures, every few seconds would have one.
_GC_THRESHOLDS = 2000, 0, 1200
# A client that takes none of what is sent to it for this long has gone.
_UNREAD_SECONDS = 60


def listen(host: str, port: int) -> socket.socket:
    """Opened apart from the server, so that the address printed already takes connections."""
    if not 0 <= port <= 65535:
        raise SetupError(f"the port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise SetupError(f"cannot listen on {host} port {port}: {reason_for(error)}") from None
    return _tuned(listener)


def _tuned(listener: socket.socket) -> socket.socket:
    # Connections inherit this. asyncio sets it only on sockets that it has opened itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_SECONDS * 1000)
    return listener


def _another(listener: socket.socket) -> socket.socket:
    """On Linux it has a queue of its own. One queue holds only 4,096 by default, and those who
    find it full wait ever longer between tries.

    The first listener shares its port only once it has it, so a second server is still refused.
    """
    if sys.platform == "linux":
        address, family = listener.getsockname(), listener.family
        # A sandbox that only imitates Linux may not allow that.
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            return _tuned(
                socket.create_server(address, family=family, backlog=_BACKLOG, reuse_port=True)
            )
    return listener.dup()


class WebServer(uvicorn.Server):
    before_shutdown: Callable[[], Awaitable[None]] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if sockets and sys.platform != "win32":
            sockets += [_another(each) for each in sockets for _ in range(ACCEPTS_AT_ONCE - 1)]
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.before_shutdown:
            await self.before_shutdown()
        await super().shutdown(sockets)


def web_server(
    app: ASGIApp, proxies: Iterable[str], caps: Mapping[Cap, int] = DEFAULT_CAPS
) -> WebServer:
    """It is for the one server of a process, and sets the process up to suit."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=REQUESTS_END_WITHIN,
        http=cast("type[Requests]", partial(Requests, caps)),
        # Only so that uvicorn offers upgrades to `Requests`, which has its own WebSockets.
        ws="websockets-sansio",
    )
    server = WebServer(config)
    # uvicorn raises the signal again once stopped, which would skip closing the database.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    allow_many_sockets()
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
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
