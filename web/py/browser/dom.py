"""What the modules that touch the DOM have in common."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeAlias

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

Element: TypeAlias = Any
Event: TypeAlias = Any

root: Element = js.document.documentElement


def find(selector: str) -> Element | None:
    return js.document.querySelector(selector) or None


def by_id(name: str) -> Element:
    return js.document.getElementById(name)


def listen(
    target: Element, event: str, handler: Callable[[Event], object], *, capture: bool = False
) -> None:
    """For targets that last as long as the page: the listener is never removed."""
    target.addEventListener(
        event, create_proxy(handler), to_js({"passive": False, "capture": capture})
    )


def after_paint(action: Callable[[], None]) -> None:
    loop = asyncio.get_event_loop()
    js.requestAnimationFrame(create_once_callable(lambda _time: loop.call_soon(action)))


async def painted() -> None:
    done = asyncio.Event()
    after_paint(done.set)
    await done.wait()


def form_fields(form: Element) -> dict[str, str]:
    # Half of an emoji, cut off by a length limit, cannot be sent as JSON.
    fields = js.FormData.new(form).entries()
    return {name: text.encode(errors="ignore").decode() for name, text in fields}


def is_in_view(element: Element) -> bool:
    return bool(element.getBoundingClientRect().bottom <= js.innerHeight + 1)
