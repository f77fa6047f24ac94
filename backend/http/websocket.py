"""The server's end of a WebSocket, with bounds on what it may hold, and for how long."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State
from websockets.utils import accept_key

from backend.cluster.buckets import Buckets, Rate
from backend.http.connection import CONNECTION, GoneError
from backend.http.frames import EMPTY_PING, EMPTY_PONG, payload_span, plain_text, text_frame
from backend.wire.sockets import MESSAGE_BYTES

# A message over the API's limit gets a named error. One over these ends the socket.
SOCKET_CUTOFF_BYTES = 128 * 1024
VISITOR_CUTOFF_BYTES = 2 * MESSAGE_BYTES
# Pings, pongs and fragments, which the application never sees.
BARE_FRAMES = Rate(300, 10)
# Seconds of silence before a ping, and again before giving up.
PING_AFTER = 15.0
# Where no game waits to hear that someone has gone. Proxies usually cut a minute's silence.
_SLOWER_PINGS = {"/ws/lobby": 50, "/ws/lobby/open": 50, "/ws/me": 30}
_CLOSES_WITHIN = 10
# In bytes. The ping that follows a hello is not worth a pause in reading. Anything longer is, or
# it would be lost if the client then hung up.
_READ_AHEAD = len(b'{"type":"ping"}') + 6
_KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
_SWITCHING = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %b\r\n\r\n"
)
_REFUSAL = (
    b"HTTP/1.1 %b\r\nSec-WebSocket-Version: 13\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
)
_log = logging.getLogger(__name__)


class WebSocket(asyncio.Protocol):
    """A `Connection`. It parses one message ahead: the rest waits as bytes, and no more is read."""

    def __init__(self, transport: asyncio.Transport, server: ServerState) -> None:
        self.longest_message = VISITOR_CUTOFF_BYTES
        self.answer_at_once: Callable[[bytes], bool] | None = None
        self._transport, self._server = transport, server
        self._loop = asyncio.get_running_loop()
        self._key = ""
        self._is_open = self._is_accepted = self._is_paused = False
        self._unparsed = bytearray()
        self._message: bytes | None = None
        self._fragments: list[Frame] = []
        self._gathered: list[bytes] | None = None
        self._reader: asyncio.Future[None] | None = None
        # Set while the transport is full.
        self._drained: asyncio.Event | None = None
        # For all but plain text. Most sockets never need it.
        self._protocol: Protocol | None = None
        self._bare_frames: Buckets | None = None
        self._heard_at = self._loop.time()
        self._ping_after = PING_AFTER
        self._timer: asyncio.TimerHandle | None = None

    def open(self, app: Any, scope: dict[str, Any]) -> None:
        """Take over the transport, for an upgrade request that has been read into `scope`."""
        self._transport.set_protocol(self)
        self._server.connections.add(self)  # type: ignore[arg-type]
        headers = dict(scope["headers"])
        key, version = headers.get(b"sec-websocket-key", b""), headers.get(b"sec-websocket-version")
        if not (scope.pop("method") == "GET" and version == b"13" and _KEY.fullmatch(key)):
            self._refuse(b"400 Bad Request")
            return
        self._key, self._ping_after = key.decode(), _SLOWER_PINGS.get(scope["path"], PING_AFTER)
        scope["state"][CONNECTION] = self
        task = self._loop.create_task(self._run(app, scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _run(self, app: Any, scope: dict[str, Any]) -> None:
        try:
            await app(scope, self._asgi_receive, self._asgi_send)
        except Exception:
            _log.exception("A socket failed")
        finally:
            # Or it would refer to itself, and wait for the collector.
            self.answer_at_once = None
            scope["state"].clear()
            if self._is_open or not self._is_accepted:
                self._transport.close()

    async def _asgi_receive(self) -> dict[str, str]:
        return {"type": "websocket.connect"}

    async def _asgi_send(self, _: object) -> None:
        """The application uses ASGI only to turn a socket away."""
        if not self._is_accepted:
            self._refuse(b"403 Forbidden")

    def _refuse(self, status: bytes) -> None:
        self._write(_REFUSAL % status)
        self._transport.close()

    def accept(self) -> None:
        if not self._transport.is_closing():
            self._is_open = self._is_accepted = True
            self._transport.write(_SWITCHING % accept_key(self._key).encode())
            self._after(self._ping_after, self._check_alive)

    @property
    def is_writable(self) -> bool:
        return self._is_open and not self._drained and not self._transport.is_closing()

    async def until_writable(self) -> None:
        while self._drained:
            await self._drained.wait()
        if not self.is_writable:
            raise GoneError

    def send(self, text: bytes) -> None:
        if self._gathered is None:
            self._transport.write(text_frame(text))
        else:
            self._gathered.append(text_frame(text))

    @contextmanager
    def together(self) -> Iterator[None]:
        frames: list[bytes] = []
        self._gathered = frames
        try:
            yield
        finally:
            self._gathered = None
            if self._is_open:
                self._write(b"".join(frames))

    async def receive(self) -> bytes:
        if self._message is not None or self._unparsed:
            # Reading what has already arrived would never yield, so a flood would hog.
            await asyncio.sleep(0)
        while self._message is None:
            if not self._is_open:
                raise GoneError
            self._reader = reader = self._loop.create_future()
            try:
                if self._unparsed:
                    self._parse()
                await reader
            finally:
                self._reader = None
        message, self._message = self._message, None
        return message

    def close(self, code: int, reason: str) -> None:
        """It reads on until the client answers: a reset over unread bytes would hide the code."""
        if self._is_open and not self._transport.is_closing():
            self._is_open, self._message = False, None
            self._library.send_close(code, reason)
            self._flush()
            self._after(_CLOSES_WITHIN, self._transport.close)
            self._parse()

    def shutdown(self) -> None:
        """The server is stopping."""
        self.close(CloseCode.SERVICE_RESTART, "")
        self._end()

    def retire(self, within: float) -> None:
        """uvicorn's warning of a stop, for which WebSockets have no word."""

    def pause_writing(self) -> None:
        self._drained = asyncio.Event()

    def resume_writing(self) -> None:
        if self._drained:
            self._drained.set()
        self._drained = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self._end()

    def data_received(self, data: bytes) -> None:
        self._heard_at = self._loop.time()
        self._unparsed += data
        self._parse()

    def _parse(self) -> None:
        data, must_wait = self._unparsed, not self._is_accepted
        while data and not (must_wait or self._transport.is_closing()):
            if must_wait := self._message is not None:
                break
            if not (span := payload_span(data)):
                break
            start, end = span
            held = sum(len(frame.data) for frame in self._fragments) if self._fragments else 0
            if held + end - start > self.longest_message:
                # Unless the handler is waiting, it may still be checking the token.
                if not (must_wait := self._is_open and not self._reader):
                    self._fail(CloseCode.MESSAGE_TOO_BIG)
                break
            if end > len(data):
                break
            frame = data[:end]
            del data[:end]
            if not self._fragments and (text := plain_text(frame, start)) is not None:
                self._deliver(text)
            elif frame.startswith(EMPTY_PONG):
                self._count_bare_frame()
            else:
                self._parse_unusual(frame)
        must_wait &= len(data) > _READ_AHEAD
        if must_wait != self._is_paused and not self._transport.is_closing():
            self._is_paused = must_wait
            (self._transport.pause_reading if must_wait else self._transport.resume_reading)()

    def _deliver(self, message: bytes) -> None:
        if not self._is_open:
            return
        if self._reader and self.answer_at_once and self.answer_at_once(message):
            return
        self._message = message
        self._wake_reader()

    def _parse_unusual(self, data: bytearray) -> None:
        """The library checks the frame, and answers a ping or a close."""
        library = self._library
        library.receive_data(data)
        self._flush()
        if library.parser_exc or library.close_rcvd:
            self._end()
            return
        for frame in library.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode not in (Opcode.TEXT, Opcode.BINARY):
                self._count_bare_frame()
            if frame.opcode not in (Opcode.PING, Opcode.PONG):
                self._fragments.append(frame)
                if frame.fin:
                    self._join_fragments()

    def _join_fragments(self) -> None:
        fragments, self._fragments = self._fragments, []
        message = b"".join(frame.data for frame in fragments)
        try:
            if fragments[0].opcode is Opcode.TEXT:
                message.decode()
        except UnicodeError:
            self._fail(CloseCode.INVALID_DATA)
        else:
            self._deliver(message)

    def _count_bare_frame(self) -> None:
        if self._bare_frames is None:
            self._bare_frames = Buckets()
        if self._bare_frames.take("", BARE_FRAMES):
            self._fail(CloseCode.POLICY_VIOLATION)

    def _check_alive(self, pinged_at: float = 0) -> None:
        """A client that has sent anything lately need not be asked whether it is there."""
        now = self._loop.time()
        if self._heard_at < pinged_at:
            self._fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
        elif (left := self._heard_at + self._ping_after - now) > self._ping_after / 10:
            self._after(left, self._check_alive)
        else:
            self._write(EMPTY_PING)
            self._after(PING_AFTER, lambda: self._check_alive(now))

    @property
    def _library(self) -> Protocol:
        if not self._protocol:
            self._protocol = Protocol(Side.SERVER, state=State.OPEN, max_size=None, logger=_log)
        return self._protocol

    def _flush(self) -> None:
        self._write(b"".join(self._library.data_to_send()))

    def _write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def _fail(self, code: CloseCode, reason: str = "") -> None:
        if self._is_open:
            self._library.fail(code, reason)
            self._flush()
        self._end()

    def _end(self) -> None:
        """A message that has been parsed is still received."""
        self._is_open = False
        self._unparsed.clear()
        self._transport.close()
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._wake_reader()
        self.resume_writing()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)
        self._reader = None

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action)
