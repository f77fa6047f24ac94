"""uvicorn's HTTP, with bounds on what a connection may hold, and for how long."""

import asyncio
import socket
import sys
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from backend.cluster.rate_limits import Cap
from backend.http.websocket import WebSocket

HEADER_BYTES = 64 * 1024
PIPELINED_MAX = 32
_TCP_ESTABLISHED = b"\x01"


class Requests(HttpToolsProtocol):
    """uvicorn times only the silence after an answer, and any byte ends that."""

    def __init__(self, caps: Mapping[Cap, int], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._caps = caps
        self._timer: asyncio.TimerHandle | None = None
        # All of the request that is not its body, so trailers too.
        self._header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._allow(Cap.HEADER_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._allow(None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._timer:
            self._allow(Cap.HEADER_SECONDS)
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The headers are too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if not self._timer:
            self._allow(Cap.HEADER_SECONDS)

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= PIPELINED_MAX:
            self.transport.abort()
        else:
            self._allow(Cap.BODY_SECONDS)
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        super().on_message_complete()
        # After an early answer, such as to a body that is too large, uvicorn's timer is gone.
        self._allow(Cap.HEADER_SECONDS if self.cycle and self.cycle.response_complete else None)

    def handle_websocket_upgrade(self) -> None:
        self._allow(None)
        if self.transport.is_closing() or _has_hung_up(self.transport):
            self.transport.close()
            return
        self.connections.discard(self)
        path, _, query = self.url.partition(b"?")
        scope = {**self.scope, "type": "websocket", "scheme": "ws", "subprotocols": []}
        scope |= {"path": unquote(path), "raw_path": path, "query_string": query}
        WebSocket(self.transport, self.server_state).open(self.app, scope)

    def _allow(self, cap: Cap | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(self._caps[cap], self.transport.close) if cap else None


def _has_hung_up(transport: asyncio.Transport) -> bool:
    """In a rush, pages give up on connections that still wait to be accepted, and make new ones.
    A server that answered each of the old ones would never reach the new."""
    if sys.platform != "linux":
        return False
    state = transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)
    return bool(state != _TCP_ESTABLISHED)
