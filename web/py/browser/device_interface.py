"""What the page asks of the device: sound, files, sharing, the full screen and lasting storage."""

from collections.abc import Callable
from enum import Enum
from typing import Literal, NamedTuple, Protocol


class Sound(Enum):
    """Each is the length of its notes in seconds, then their pitches."""

    X = (0.07, 520)
    O = (0.07, 390)  # noqa: E741
    CHAT = (0.09, 740, 880)
    WIN = (0.16, 523, 659, 784)
    END = (0.2, 392, 311)


class OfflineCopy(NamedTuple):
    state: Literal["missing", "saving", "complete"]
    is_new: bool = False
    """Whether it was completed during this visit."""


class File(Protocol):
    async def read(self, most_bytes: int) -> bytes: ...


class Device(Protocol):
    user_agent: str
    can_share: bool
    has_full_screen: bool
    is_installed: bool

    @property
    def is_online(self) -> bool: ...
    @property
    def time_zone(self) -> str: ...
    @property
    def offline_copy(self) -> OfflineCopy: ...
    def on_offline_copy(self, handler: Callable[[], None]) -> None: ...
    def persist_storage(self) -> None: ...
    def share(self, text: str, url: str) -> None: ...
    def set_full_screen(self, wanted: bool) -> None: ...
    def on_file(self, handler: Callable[[File], None]) -> None: ...
    def save_text(self, name: str, text: str) -> None: ...
    async def save_png(self, name: str, svg: str) -> None: ...
    def set_badge(self, count: int) -> None: ...
    def prepare_sound(self) -> None: ...
    def play_sound(self, sound: Sound, once_for: str | None) -> None: ...
