"""Keeps the screen from going to sleep."""

import asyncio
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from web.py.browser import dom


class ScreenWakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._sentinel: Any = None
        self._task: asyncio.Task[None] | None = None
        # The browser lets go of the lock whenever the tab is hidden.
        dom.listen(js.document, "visibilitychange", lambda _event: self._update())

    def keep(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._update()

    def _update(self) -> None:
        if hasattr(js.navigator, "wakeLock"):
            self._task = asyncio.create_task(self._settle(self._task))

    async def _settle(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        # A phone that is saving its battery refuses.
        with suppress(JsException):
            if held := self._sentinel:
                self._sentinel = None
                await held.release()
            if self._wanted and not js.document.hidden:
                self._sentinel = await js.navigator.wakeLock.request("screen")
