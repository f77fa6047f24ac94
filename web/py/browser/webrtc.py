"""The microphone, and new connections for a call."""

import asyncio
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from web.py.browser.peer import WebRtcPeer
from web.py.browser.room_interface import Microphone, MicrophoneError, Peer

_CLEAN_SOUND = {"echoCancellation": True, "noiseSuppression": True, "autoGainControl": True}


class _Microphone:
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def set_muted(self, muted: bool) -> None:
        self.stream.getAudioTracks()[0].enabled = not muted

    def release(self) -> None:
        for track in self.stream.getTracks():
            track.onended = None
            track.stop()


class RealWebRtc:
    def __init__(self) -> None:
        self._on_unplugged: Callable[[], None] = lambda: None
        self._unplugged = create_proxy(lambda _event: self._on_unplugged())

    @property
    def is_supported(self) -> bool:
        return hasattr(js, "RTCPeerConnection")

    async def open_microphone(self, on_unplugged: Callable[[], None]) -> Microphone:
        if not hasattr(js.navigator, "mediaDevices"):
            raise MicrophoneError("no-microphone" if js.isSecureContext else "insecure")
        request = js.navigator.mediaDevices.getUserMedia(to_js({"audio": _CLEAN_SOUND}))
        try:
            stream = await request
        except JsException as error:
            denied = error.name in ("NotAllowedError", "SecurityError")
            raise MicrophoneError("denied" if denied else "no-microphone") from error
        except asyncio.CancelledError:
            # The player left while the browser was still asking.
            request.then(lambda late: _Microphone(late).release(), lambda _error: None)
            raise
        self._on_unplugged = on_unplugged
        stream.getAudioTracks()[0].onended = self._unplugged
        return _Microphone(stream)

    def connect(
        self,
        configuration: dict[str, object],
        microphone: Microphone | None,
        send: Callable[[str], None],
        *,
        polite: bool,
    ) -> Peer:
        stream = microphone.stream if isinstance(microphone, _Microphone) else None
        return WebRtcPeer(configuration, stream, send, polite=polite)
