"""uvicorn's two protocols, with bounds on what a connection may hold, and for how long."""

import asyncio
import socket
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import State

from backend.cluster.buckets import Buckets, Rate
from backend.cluster.rate_limits import Cap
from backend.wire.sockets import MESSAGE_BYTES

if TYPE_CHECKING:
    from uvicorn._types import ASGIReceiveEvent

HEADER_BYTES = 64 * 1024
PIPELINED_MAX = 32
# A message over the API's limit gets a named error. One over these ends the socket.
SOCKET_CUTOFF_BYTES = 128 * 1024
VISITOR_CUTOFF_BYTES = 2 * MESSAGE_BYTES
# Set in a socket's `scope["state"]` to give it the higher one.
HAS_TOKEN = "has_token"
# The key of `WebSockets.send_now` there.
SEND_NOW = "send_now"
# Pings, pongs and fragments, which the application never sees.
BARE_FRAMES = Rate(300, 10)
# One read can hold 40,000 messages, which would take 10 MB once parsed.
_PARSED_AT_ONCE = 4096
_TCP_ESTABLISHED = b"\x01"
# Seconds between pings, where no game waits to hear that someone has gone. To ping 5,000 sockets
# every 15 s takes 3% of a core. Proxies usually cut a socket that is silent for a minute.
_SLOWER_PINGS = {"/ws/lobby": 50, "/ws/lobby/open": 50, "/ws/me": 30}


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
        else:
            super().handle_websocket_upgrade()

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


class WebSockets(WebSocketsSansIOProtocol):
    _unparsed = b""
    _is_awaited = False
    _heard_at = 0.0
    _bare_frames: Buckets | None = None

    def start_keepalive(self) -> None:
        self.ping_interval = _SLOWER_PINGS.get(self.scope["path"], self.ping_interval)
        self.scope["state"][SEND_NOW] = self.send_now
        super().start_keepalive()

    def send_now(self, text: bytes) -> bool:
        """A short cut past the ASGI layers. False if the socket is full, or no longer open."""
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        if not (is_open and self.writable.is_set()):
            return False
        self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True

    def send_keepalive_ping(self) -> None:
        """A client that has sent anything lately need not be asked whether it is there."""
        quiet = self.loop.time() - self._heard_at
        if self.ping_interval and quiet < self.ping_interval - 1:
            self.ping_timer = self.loop.call_later(
                self.ping_interval - quiet, self.send_keepalive_ping
            )
        else:
            super().send_keepalive_ping()

    def send_receive_event_to_app(self) -> None:
        """uvicorn would stop reading at each message. `_parse` does if more has come."""
        was_paused, self.read_paused = self.read_paused, True
        super().send_receive_event_to_app()
        self.read_paused = was_paused

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        self._unparsed += data
        self._parse()

    async def receive(self) -> "ASGIReceiveEvent":
        self._is_awaited = True
        try:
            if self._unparsed:
                self._parse()
            return await self.queue.get()
        finally:
            self._is_awaited = False

    def _parse(self) -> None:
        """Only as far as the next messages. The rest waits as bytes, and no more is read."""
        while self._unparsed and not self.transport.is_closing():
            if not (self.queue.empty() or self.close_sent):
                break
            if self._holds_too_much():
                # Unless the application is waiting, it may still be checking the token.
                if self._is_awaited or self.close_sent:
                    self._fail(CloseCode.MESSAGE_TOO_BIG)
                break
            data = self._unparsed[:_PARSED_AT_ONCE]
            self._unparsed = self._unparsed[_PARSED_AT_ONCE:]
            super().data_received(data)
        self._set_reading(wanted=not self._unparsed)

    def _holds_too_much(self) -> bool:
        if not self.handshake_complete or self.scope["state"].get(HAS_TOKEN):
            return False
        held = len(self.conn.reader.buffer) + sum(map(len, self.frames))
        return held + min(len(self._unparsed), _PARSED_AT_ONCE) > VISITOR_CUTOFF_BYTES

    def _set_reading(self, *, wanted: bool) -> None:
        if wanted == self.read_paused and not self.transport.is_closing():
            self.read_paused = not wanted
            if wanted:
                self.transport.resume_reading()
            else:
                self.transport.pause_reading()

    def handle_cont(self, event: Frame) -> None:
        if self._allows_bare_frame():
            super().handle_cont(event)

    def handle_ping(self) -> None:
        if self._allows_bare_frame():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if event.data == self.pending_ping_payload or self._allows_bare_frame():
            super().handle_pong(event)

    def _allows_bare_frame(self) -> bool:
        if self._bare_frames is None:
            self._bare_frames = Buckets()
        if self._bare_frames.take("", BARE_FRAMES):
            self._fail(CloseCode.POLICY_VIOLATION)
        return not self.transport.is_closing()

    def _fail(self, code: CloseCode) -> None:
        self.frames = []
        if not self.transport.is_closing():
            self.conn.fail(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
