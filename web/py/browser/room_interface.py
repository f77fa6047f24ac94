"""What only a room asks of a browser. It is downloaded with the room's screen."""

from collections.abc import Callable
from enum import Enum
from typing import Literal, Protocol

from web.py.browser.interface import BrowserError


class ChatBox(Protocol):
    @property
    def is_end_in_sight(self) -> bool: ...
    def attach(self) -> None: ...
    def scroll_to_end(self) -> None: ...
    def show(self) -> None: ...
    def hide(self) -> None: ...


class WakeLock(Protocol):
    def keep(self, wanted: bool) -> None: ...


class MicrophoneError(BrowserError):
    def __init__(self, reason: Literal["denied", "no-microphone", "insecure"]) -> None:
        super().__init__(reason)
        self.reason = reason


class Microphone(Protocol):
    def set_muted(self, muted: bool) -> None: ...
    def release(self) -> None: ...


class Health(Enum):
    CONNECTING = "connecting"
    CONNECTED = "connected"
    FAILED = "failed"


class Peer(Protocol):
    """The audio connection to one other member of a call."""

    health: Health
    is_speaking: bool
    hears_me_speak: bool
    is_silenced: bool

    @property
    def needs_restart(self) -> bool: ...
    def receive(self, signal: str) -> None: ...
    def play(self) -> None: ...
    async def measure(self, *, sends_audio: bool) -> None: ...
    def configure(self, configuration: dict[str, object]) -> None: ...
    def restart(self, configuration: dict[str, object]) -> None: ...
    def close(self) -> None: ...


class WebRtc(Protocol):
    @property
    def is_supported(self) -> bool: ...
    async def open_microphone(self, on_unplugged: Callable[[], None]) -> Microphone:
        """Raises `MicrophoneError`."""

    def connect(
        self,
        configuration: dict[str, object],
        microphone: Microphone | None,
        send: Callable[[str], None],
        *,
        polite: bool,
    ) -> Peer: ...


class RoomBrowser(Protocol):
    chat: ChatBox
    wake_lock: WakeLock
    webrtc: WebRtc
    pressed_offer: str | None
    """The `data-offer` of the row that the latest click was in."""
