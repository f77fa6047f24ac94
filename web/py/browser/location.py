"""The page's address, and the browser's history."""

from contextlib import suppress

import js
from pyodide.ffi import JsException


class HashLocation:
    @property
    def address(self) -> str:
        return str(js.location.hash).removeprefix("#/")

    def query(self) -> str:
        return str(js.location.search).removeprefix("?")

    def drop_query(self) -> None:
        js.history.replaceState(None, "", js.location.pathname + js.location.hash)

    def push(self, address: str) -> None:
        js.history.pushState(None, "", f"#/{address}")

    def replace(self, address: str) -> None:
        # Safari refuses when this is done too often.
        with suppress(JsException):
            js.history.replaceState(js.history.state, "", f"#/{address}")

    def step(self) -> str:
        # The browser would scroll before the screen has changed.
        js.history.scrollRestoration = "manual"
        if isinstance(name := js.history.state, str):
            return name
        name = f"step {js.Math.random()}"
        with suppress(JsException):
            js.history.replaceState(name, "")
        return name

    def url_of(self, address: str) -> str:
        return f"{js.location.origin}{js.location.pathname}#/{address}"

    def reload(self) -> None:
        js.location.reload()
