"""`localStorage` or `sessionStorage`, with memory standing in where the browser refuses."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

# An app's own browser may have null in place of the storage.
_REFUSALS = (JsException, AttributeError)


class BrowserStorage:
    def __init__(self, area: str = "localStorage") -> None:
        self._area = area
        self._unsaved: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return getattr(js, self._area).getItem(key) or None
        except _REFUSALS:
            return None

    def set(self, key: str, text: str) -> None:
        try:
            getattr(js, self._area).setItem(key, text)
            self._unsaved.pop(key, None)
        except _REFUSALS:
            self._unsaved[key] = text

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        with suppress(*_REFUSALS):
            getattr(js, self._area).removeItem(key)
        # A value that has moved from this key may have found no room until now.
        for waiting, text in list(self._unsaved.items()):
            self.set(waiting, text)
