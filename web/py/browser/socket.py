"""A websocket that keeps itself connected on a patchy network."""

import asyncio
from collections.abc import Callable
from random import uniform
from typing import Any

import js
import msgspec
from pyodide.ffi import create_proxy

from backend.wire.sockets import CLOSE_REFUSED, Error, Ping
from web.py.browser import dom
from web.py.shell import updates

_QUIET_SECONDS = 15
_ANSWER_SECONDS = 8
_LONGEST_WAIT = 8


class Socket:
    """Made once and opened many times, so that its callbacks into Python are made once too."""

    def __init__(
        self,
        messages: Any,
        greet: Callable[[], None],
        receive: Callable[[Any], None],
        dropped: Callable[[], None],
    ) -> None:
        """`messages` is the type of what arrives. `greet` is called on each new connection."""
        self._decoder = msgspec.json.Decoder(messages)
        self._receive, self._dropped = receive, dropped
        self._handlers = {
            "onopen": create_proxy(lambda _event: greet()),
            "onmessage": create_proxy(self._on_message),
            "onclose": create_proxy(self._on_close),
        }
        self._address: str | None = None
        self._socket: Any = None
        self._timer: asyncio.TimerHandle | None = None
        self._failures = 0
        self._awaits_answer = False
        # A tab that slept may hold a dead connection and not know it.
        dom.listen(js.document, "visibilitychange", lambda _event: self.check())
        dom.listen(js.window, "online", lambda _event: self.check())

    def open(self, address: str) -> None:
        self._address, self._failures = address, 0
        self.reconnect()

    def close(self) -> None:
        self._address = None
        self._discard()

    def reconnect(self) -> None:
        self._discard()
        if self._address:
            self._socket = js.WebSocket.new(self._address)
            for name, handler in self._handlers.items():
                setattr(self._socket, name, handler)
            self._await_answer()

    def send(self, message: object) -> bool:
        is_open = self._socket is not None and self._socket.readyState == js.WebSocket.OPEN
        if is_open:
            self._socket.send(msgspec.json.encode(message).decode())
        return is_open

    def check(self) -> None:
        """Make sure that the connection works, or else get a new one."""
        if self._socket is None:
            self.reconnect()
        elif not self._awaits_answer and self.send(Ping()):
            self._await_answer()

    def _await_answer(self) -> None:
        self._awaits_answer = True
        # On a very slow link, each try is given longer.
        self._after(_ANSWER_SECONDS + min(2 * self._failures, 20), self._retry)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(seconds, action)

    def _discard(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._socket is not None:
            for name in self._handlers:
                setattr(self._socket, name, None)
            self._socket.close()
            self._socket = None

    def _retry(self) -> None:
        self._discard()
        # At random, so that a restarted server is not met by everyone at once.
        self._after(uniform(0.5, 1) * min(0.5 * 2**self._failures, _LONGEST_WAIT), self.reconnect)
        self._failures = min(self._failures + 1, 10)
        self._dropped()

    def _on_close(self, event: dom.Event) -> None:
        if event.code == CLOSE_REFUSED:
            self.close()
        else:
            self._retry()

    def _on_message(self, event: dom.Event) -> None:
        self._awaits_answer = False
        self._after(_QUIET_SECONDS, self.check)
        try:
            message = self._decoder.decode(event.data)
        except msgspec.ValidationError:
            updates.suspect()
            return
        if not isinstance(message, Error):
            self._failures = 0
        self._receive(message)
