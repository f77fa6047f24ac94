"""A websocket that keeps itself connected on a patchy network."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

import msgspec

from backend.wire.errors import ErrorCode
from backend.wire.sockets import CLOSE_DISPLACED, CLOSE_REFUSED, Error, Ping
from web.py.i18n.language import _
from web.py.online.backoff import Backoff
from web.py.shell.app import App

_IDLE_QUIET_SECONDS = 60
# The first return usually displaces a forgotten tab, and that is the end of it.
_DISPLACEMENTS_TOLD = 2


class ReconnectingSocket:
    """Made once and opened many times. A ping is its heartbeat."""

    def __init__(
        self,
        app: App,
        messages: Any,
        greet: Callable[[], None],
        receive: Callable[[Any], None],
        dropped: Callable[[], None] = lambda: None,
    ) -> None:
        """`messages` is the type of what arrives. `greet` is called on each new connection."""
        self.is_cut_off = False
        """It has lost its connection, and has had no answer on a new one."""
        self.is_idle = False
        """Nothing that the player waits for depends on it. Thousands are so, and seldom ping."""
        self._decoder = msgspec.json.Decoder(messages)
        self._receive, self._dropped = receive, dropped
        self._updates, self._document, self._overlays = app.updates, app.document, app.overlays
        self._socket = app.browser.network.websocket(greet, self._on_message, self._on_close)
        self._address: str | None = None
        self._is_started = self._is_resting = False
        self._timer: asyncio.TimerHandle | None = None
        self._backoff = Backoff()
        self._asked_at: float | None = None
        # A tab that slept may hold a dead connection and not know it.
        app.browser.on("visibilitychange", self._on_visibility)
        app.browser.on("online", self.check)

    def open(self, address: str) -> None:
        self._address, self._backoff.failures, self.is_cut_off = address, 0, False
        self.reconnect()

    def close(self) -> None:
        self._address, self.is_cut_off = None, False
        self._discard()

    def reconnect(self) -> None:
        self._discard()
        self._is_resting = False
        if self._address:
            self._socket.open(self._address)
            self._is_started = True
            self._await_answer()

    def send(self, message: object) -> bool:
        return self._socket.send(msgspec.json.encode(message).decode())

    def set_urgent(self, urgent: bool) -> None:
        """An urgent socket notices a dead connection sooner, and tries again more often."""
        was_urgent, self._backoff.urgent = self._backoff.urgent, urgent
        if urgent != was_urgent and self._is_started and self._asked_at is None:
            self._after(self._backoff.quiet_seconds, self.check)

    def check(self) -> None:
        """Make sure that the connection works, or else get a new one."""
        if self._is_resting and self._document.is_hidden:
            return
        if not self._is_started:
            self.reconnect()
        elif self._asked_at is None and self.send(Ping()):
            self._await_answer()

    def _on_visibility(self) -> None:
        self._backoff.displacements = 0
        self.check()

    def _await_answer(self) -> None:
        self._asked_at = monotonic()
        self._after(self._backoff.answer_seconds, self._retry)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(seconds, action)

    def _discard(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._socket.close()
        self._is_started = False

    def _retry(self, *, rate_limited: bool = False) -> None:
        self._discard()
        self._after(self._backoff.fail(rate_limited=rate_limited), self.reconnect)
        self._drop()

    def _drop(self) -> None:
        self.is_cut_off = True
        self._dropped()

    def _on_close(self, code: int, reason: str) -> None:
        if code == CLOSE_REFUSED:
            self.close()
        elif code == CLOSE_DISPLACED:
            # The player has too many tabs. One that is hidden stays away until it is looked at.
            self._discard()
            self._is_resting = True
            self._after(self._backoff.displace(), self.check)
            if self._backoff.displacements == _DISPLACEMENTS_TOLD and not self._document.is_hidden:
                self._overlays.toast(_("You have too many tabs open. Close some of them."))
            self._drop()
        else:
            self._retry(rate_limited=reason == ErrorCode.RATE_LIMITED.value)

    def _on_message(self, text: str) -> None:
        if self._asked_at is not None:
            self._backoff.latency, self._asked_at = monotonic() - self._asked_at, None
        quiet = _IDLE_QUIET_SECONDS if self.is_idle else self._backoff.quiet_seconds
        self._after(quiet, self.check)
        try:
            message = self._decoder.decode(text)
        except msgspec.ValidationError:
            self._updates.suspect()
            return
        if not isinstance(message, Error):
            self._backoff.failures, self.is_cut_off = 0, False
        self._receive(message)
