"""All that the page asks of a browser. `real.py` gives it, and the tests have a fake."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from web.py.browser.board_interface import BoardSurface
from web.py.browser.device_interface import Device
from web.py.browser.launcher_interface import Launcher
from web.py.browser.picture_interface import PictureBrowser
from web.py.storage.saved import Storage

if TYPE_CHECKING:
    from web.py.browser.room_interface import RoomBrowser

PageEvent = Literal[
    "appinstalled", "focus", "hashchange", "input", "online", "pageshow", "visibilitychange"
]


class BrowserError(Exception):
    """The browser has refused, or has failed."""


class NetworkError(BrowserError):
    """No answer came."""


class StorageChange(Struct):
    """Another tab's write. `key` is None if it has cleared the storage."""

    key: str | None
    old: str | None
    new: str | None


class HttpRequest(Struct):
    url: str
    timeout: float | None = None
    method: str = "GET"
    headers: dict[str, str] = {}
    body: str | None = None


class HttpResponse(Struct):
    status: int
    body: bytes
    retry_after: str = ""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Location(Protocol):
    """An address here is what follows `#/`."""

    @property
    def address(self) -> str: ...
    def query(self) -> str: ...
    def drop_query(self) -> None: ...
    def push(self, address: str) -> None: ...
    def replace(self, address: str) -> None: ...
    def step(self) -> str:
        """A name for this step of the history, the same whenever Back or Forward leads here."""

    def url_of(self, address: str) -> str: ...
    def reload(self) -> None: ...


class PageInput(Protocol):
    def press(self, name: str, value: str) -> None: ...
    def submit(self, name: str, fields: dict[str, str]) -> None: ...
    def dismiss_dialog(self) -> None: ...


class Document(Protocol):
    """Regions and fields are named by their ids."""

    on_new_screen: list[Callable[[], None]]

    @property
    def is_hidden(self) -> bool: ...
    @property
    def is_quest_toast_in_sight(self) -> bool: ...
    def listen(self, listener: PageInput) -> None: ...
    def on_paste(self, handler: Callable[[str], None]) -> None: ...
    def after_paint(self, action: Callable[[], None]) -> None: ...
    def mount_screen(self, classes: str, markup: str) -> None: ...
    def focus_screen(self) -> None: ...
    def draw(self, region: str, markup: str) -> None: ...
    def show_dialog(self, is_open: bool) -> None: ...
    def show_quest_toast(self, markup: str) -> None: ...
    def scroll_to_top(self) -> None: ...
    def scroll_to(self, position: float) -> None: ...
    @property
    def scroll_position(self) -> float: ...
    def show_first_line(self, region: str) -> None: ...
    def field_text(self, field: str) -> str: ...
    def set_field_text(self, field: str, text: str) -> None: ...
    def copy_field(self, field: str) -> bool: ...
    def set_busy(self, is_busy: bool) -> None: ...
    def set_title(self, title: str) -> None: ...
    def set_language(self, code: str, direction: str) -> None: ...
    def set_theme(self, theme: str, motion: str) -> None: ...
    def set_look(self, board: str, stones: str) -> None: ...
    def warn_before_leaving(self, warns: bool) -> None: ...


class TapShield(Protocol):
    """Keeps the second tap of a double tap off whatever the first one put in its place."""

    def start(self, render: Callable[[], None], repeatable: Callable[[], list[str]]) -> None: ...
    def wait_for(self, work: asyncio.Task[None]) -> None: ...
    def drawn(self, *, new_screen: bool) -> None: ...


class WebSocket(Protocol):
    """Can be opened many times. After `close`, it calls none of its handlers."""

    def open(self, address: str) -> None: ...
    def send(self, text: str) -> bool: ...
    def close(self) -> None: ...


class Network(Protocol):
    async def fetch(self, request: HttpRequest) -> HttpResponse:
        """Raises `NetworkError`."""

    def websocket(
        self,
        on_open: Callable[[], None],
        on_message: Callable[[str], None],
        on_close: Callable[[int, str], None],
    ) -> WebSocket: ...


class PushManager(Protocol):
    """A subscription is JSON. `subscription` and `subscribe` may raise `BrowserError`."""

    @property
    def permission(self) -> str | None:
        """`granted`, `denied` or `default`. None in a browser with no push."""

    async def request_permission(self) -> bool: ...
    async def has_service_worker(self) -> bool: ...
    async def subscription(self, key: bytes) -> str | None: ...
    async def subscribe(self, key: bytes) -> str: ...
    async def unsubscribe(self) -> None: ...
    async def clear_notifications(self, tag: str | None = None) -> None: ...


class Browser(PictureBrowser, Protocol):
    launcher: Launcher
    location: Location
    document: Document
    board: BoardSurface
    shield: TapShield
    network: Network
    device: Device
    push: PushManager
    storage: Storage
    tab_storage: Storage

    @property
    def room(self) -> RoomBrowser: ...
    def on(self, event: PageEvent, handler: Callable[[], object]) -> None: ...
    def on_storage(self, handler: Callable[[StorageChange], object]) -> None: ...
    def log_error(self, text: str) -> None: ...
