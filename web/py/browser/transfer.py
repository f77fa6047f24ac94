"""Files and text between the page and the device."""

from collections.abc import Callable
from urllib.parse import quote

import js
from pyodide.ffi import to_js

from web.py.browser import dom


def watch_files(handler: Callable[[dom.Element], None]) -> None:
    """Call `handler` with each file that is chosen in a field or dropped."""

    def take(files: dom.Element) -> None:
        if files.length:
            handler(files.item(0))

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


async def read_start(file: dom.Element, most_bytes: int) -> bytes:
    return bytes((await file.slice(0, most_bytes).arrayBuffer()).to_bytes())


def copy_field(field: dom.Element) -> bool:
    # `navigator.clipboard` is missing on plain HTTP and in many messengers' own browsers.
    field.select()
    return bool(js.document.execCommand("copy"))


def can_share() -> bool:
    return hasattr(js.navigator, "share")


def share(text: str, address: str) -> None:
    """Offer the device's own ways to send a link. Backing out of that is no error."""
    js.navigator.share(to_js({"text": text, "url": address})).catch(lambda _error: None)


def _save(name: str, address: str) -> None:
    link = js.document.createElement("a")
    link.download, link.href = name, address
    link.click()


def save_text(name: str, text: str) -> None:
    _save(name, f"data:application/octet-stream,{quote(text)}")


async def save_png(name: str, svg: str) -> None:
    image, canvas = js.Image.new(), js.document.createElement("canvas")
    image.src = f"data:image/svg+xml,{quote(svg)}"
    await image.decode()
    canvas.width, canvas.height = image.width, image.height
    canvas.getContext("2d").drawImage(image, 0, 0)
    _save(name, canvas.toDataURL())
