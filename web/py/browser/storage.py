"""`localStorage`, with memory standing in where the browser refuses."""

from contextlib import suppress

import js
from pyodide.ffi import JsException


class LocalStorage:
    def __init__(self) -> None:
        self._unsaved: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return js.localStorage.getItem(key) or None
        except JsException:
            return None

    def set(self, key: str, text: str) -> None:
        try:
            js.localStorage.setItem(key, text)
            self._unsaved.pop(key, None)
        except JsException:
            self._unsaved[key] = text

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        with suppress(JsException):
            js.localStorage.removeItem(key)
