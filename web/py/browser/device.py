"""What the device is, and files, links and sounds between it and the page."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import js
from pyodide.ffi import create_proxy, to_js

from web.py.browser import dom
from web.py.browser import sound as audio
from web.py.browser.device_interface import File, OfflineCopy, Sound


class RealDevice:
    def __init__(self) -> None:
        self.user_agent: str = js.navigator.userAgent
        self.can_share = hasattr(js.navigator, "share")
        # An iPhone has none, and nor do most messengers' own browsers.
        self.has_full_screen = bool(getattr(js.document, "fullscreenEnabled", False))
        self.is_installed = bool(js.matchMedia("(display-mode: standalone)").matches)

    @property
    def is_online(self) -> bool:
        return bool(js.navigator.onLine)

    @property
    def time_zone(self) -> str:
        return str(js.Intl.DateTimeFormat.new().resolvedOptions().timeZone)

    @property
    def offline_copy(self) -> OfflineCopy:
        return OfflineCopy(js.caro.offlineCopy.state, js.caro.offlineCopy.isNew)

    def on_offline_copy(self, handler: Callable[[], None]) -> None:
        js.caro.offlineCopy.onChange = create_proxy(handler)

    def persist_storage(self) -> None:
        """Firefox asks the player. Other browsers decide by themselves, and may refuse."""
        # There is none over plain HTTP.
        if hasattr(js.navigator, "storage"):
            js.navigator.storage.persist().catch(lambda _error: None)

    def share(self, text: str, url: str) -> None:
        """Offer the device's own ways to send a link. Backing out of that is no error."""
        js.navigator.share(to_js({"text": text, "url": url})).catch(lambda _error: None)

    def set_full_screen(self, wanted: bool) -> None:
        if self.has_full_screen and wanted != bool(js.document.fullscreenElement):
            change = dom.root.requestFullscreen() if wanted else js.document.exitFullscreen()
            change.catch(lambda _error: None)

    def on_file(self, handler: Callable[[File], None]) -> None:
        """Call `handler` with each file that is chosen in a field or dropped."""

        def take(files: dom.Element) -> None:
            if files.length:
                handler(_File(files.item(0)))

        def on_change(event: dom.Event) -> None:
            if event.target.type == "file":
                take(event.target.files)
                # Or choosing the same file again would be no change.
                event.target.value = ""

        def on_drag(event: dom.Event) -> None:
            if "Files" in event.dataTransfer.types:
                event.preventDefault()
                if event.type == "drop":
                    take(event.dataTransfer.files)

        dom.listen(js.document, "change", on_change)
        dom.listen(js.document, "dragover", on_drag)
        dom.listen(js.document, "drop", on_drag)

    def save_text(self, name: str, text: str) -> None:
        _save(name, f"data:application/octet-stream,{quote(text)}")

    async def save_png(self, name: str, svg: str) -> None:
        image, canvas = js.Image.new(), js.document.createElement("canvas")
        image.src = f"data:image/svg+xml,{quote(svg)}"
        await image.decode()
        canvas.width, canvas.height = image.width, image.height
        canvas.getContext("2d").drawImage(image, 0, 0)
        _save(name, canvas.toDataURL())

    def set_badge(self, count: int) -> None:
        if hasattr(js.navigator, "setAppBadge"):
            js.navigator.setAppBadge(count).catch(lambda _error: None)

    def prepare_sound(self) -> None:
        audio.prepare_sound()

    def play_sound(self, sound: Sound, once_for: str | None) -> None:
        audio.play_sound(sound, once_for)


class _File:
    def __init__(self, file: Any) -> None:
        self._file = file

    async def read(self, most_bytes: int) -> bytes:
        return bytes((await self._file.slice(0, most_bytes).arrayBuffer()).to_bytes())


def _save(name: str, url: str) -> None:
    link = js.document.createElement("a")
    link.download, link.href = name, url
    link.click()
