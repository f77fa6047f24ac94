"""Counts requests and sockets."""

import time
from http import HTTPMethod

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from backend.cluster.metrics import REQUEST_TIME, REQUESTS, SOCKETS


def measured(app: ASGIApp) -> ASGIApp:
    async def measure(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.WEBSOCKET:
            with SOCKETS.track_inprogress():
                await app(scope, receive, send)
            return
        began = time.perf_counter()
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"

        async def send_and_count(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = scope.get("path_template", "none")
                REQUESTS.labels(method, route, int(message["status"])).inc()
                REQUEST_TIME.observe(time.perf_counter() - began)
            await send(message)

        await app(scope, receive, send_and_count)

    return measure
