"""The audio connection to one other member of a call."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from web.py.browser.room_interface import Health

# With no packet for this long, the connection no longer counts as working.
_SILENCE_SECONDS = 2.5
# The polite side waits longer before a restart, so that the two seldom offer at once.
_PATIENCE_SECONDS = {False: 6, True: 10}
_TRIES_TO_FAIL = 2
_SPEAKING_LEVEL = 0.02


class WebRtcPeer:
    """Negotiates by the perfect negotiation pattern: when offers cross, the polite side yields."""

    def __init__(
        self,
        configuration: dict[str, object],
        microphone: Any,
        send: Callable[[str], None],
        *,
        polite: bool,
    ) -> None:
        self.health = Health.CONNECTING
        self.is_speaking = self.hears_me_speak = self.is_silenced = False
        self._send, self._polite = send, polite
        self._connection = js.RTCPeerConnection.new(to_js(configuration))
        self._audio = js.document.body.appendChild(js.Audio.new())
        # Offers and signals are dealt with one at a time, in order.
        self._steps: asyncio.Queue[str | None] = asyncio.Queue()
        self._worker = asyncio.create_task(self._work())
        self._packets = self._tries = 0
        self._heard_at: float | None = None
        self._waiting_since = monotonic()
        self._handlers = [create_proxy(self._on_candidate), create_proxy(self._on_track)]
        self._connection.onicecandidate, self._connection.ontrack = self._handlers
        if microphone:
            self._connection.addTrack(microphone.getAudioTracks()[0], microphone)
        else:
            self._connection.addTransceiver("audio", to_js({"direction": "recvonly"}))
        if not polite:
            self._steps.put_nowait(None)

    def close(self) -> None:
        self._worker.cancel()
        self._connection.onicecandidate = self._connection.ontrack = None
        self._connection.close()
        self._audio.srcObject = None
        self._audio.remove()
        for handler in self._handlers:
            handler.destroy()

    def receive(self, signal: str) -> None:
        self._steps.put_nowait(signal)

    def _signal(self, kind: str, value: Any) -> None:
        self._send(js.JSON.stringify(to_js({kind: value})))

    def _on_candidate(self, event: Any) -> None:
        if event.candidate:
            self._signal("candidate", event.candidate)

    def _on_track(self, event: Any) -> None:
        self._audio.srcObject = js.MediaStream.new(to_js([event.track]))
        self.play()

    def play(self) -> None:
        """The browser may refuse until the player has touched the page."""

        def refused(error: Any) -> None:
            self.is_silenced = error.name == "NotAllowedError"

        self.is_silenced = False
        self._audio.play().catch(refused)

    async def _work(self) -> None:
        while True:
            signal = await self._steps.get()
            # A stale or senseless signal is refused by the browser. A restart mends what it left.
            with suppress(JsException):
                if signal is None:
                    await self._describe()
                else:
                    await self._take(js.JSON.parse(signal))

    async def _describe(self) -> None:
        await self._connection.setLocalDescription()
        self._signal("description", self._connection.localDescription)

    async def _take(self, signal: Any) -> None:
        if candidate := getattr(signal, "candidate", None):
            await self._connection.addIceCandidate(candidate)
        elif description := getattr(signal, "description", None):
            is_offer = getattr(description, "type", None) == "offer"
            if is_offer and self._connection.signalingState != "stable" and not self._polite:
                return
            await self._connection.setRemoteDescription(description)
            if is_offer:
                await self._describe()

    async def measure(self, *, sends_audio: bool) -> None:
        # The connection may be closed meanwhile.
        with suppress(JsException):
            await self._measure(sends_audio=sends_audio)

    async def _measure(self, *, sends_audio: bool) -> None:
        """A member who only listens sends no packets, so then the connection's state must do."""
        packets, heard, spoken = self._packets, 0.0, 0.0
        for report in (await self._connection.getStats()).values():
            if report.type == "inbound-rtp":
                packets, heard = report.packetsReceived, getattr(report, "audioLevel", 0.0)
            elif report.type == "media-source":
                spoken = getattr(report, "audioLevel", 0.0)
        now, linked = monotonic(), self._connection.connectionState == "connected"
        if packets > self._packets or (linked and not sends_audio):
            self._heard_at = self._waiting_since = now
            self._tries = 0
        self._packets = packets
        if self._heard_at is not None and now - self._heard_at < _SILENCE_SECONDS:
            self.health = Health.CONNECTED
        else:
            self.health = Health.FAILED if self._tries >= _TRIES_TO_FAIL else Health.CONNECTING
        self.is_speaking = self.health is Health.CONNECTED and heard > _SPEAKING_LEVEL
        self.hears_me_speak = self.health is Health.CONNECTED and spoken > _SPEAKING_LEVEL

    @property
    def needs_restart(self) -> bool:
        patience = _PATIENCE_SECONDS[self._polite] * min(1 + self._tries, 4)
        return monotonic() - self._waiting_since > patience

    def restart(self, configuration: dict[str, object]) -> None:
        """Look for a path afresh, as after a change of network or a lost signal."""
        self._tries += 1
        self._waiting_since = monotonic()
        self.configure(configuration)
        self._connection.restartIce()
        self._steps.put_nowait(None)

    def configure(self, configuration: dict[str, object]) -> None:
        # Firefox refuses new servers on a connection that has begun; the old ones then serve.
        with suppress(JsException):
            self._connection.setConfiguration(to_js(configuration))
