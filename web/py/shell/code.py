"""Downloads a screen's Python when it is first needed, and stands in for the screen meanwhile."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib import invalidate_caches
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

import htpy as h
import js
from pyodide.ffi import JsException

from web.py.controls import loading
from web.py.language import _
from web.py.shell import updates
from web.py.shell.screen import RefusalError, Screen
from web.py.shell.views import Parts

if TYPE_CHECKING:
    from web.py.shell.app import App

_RETRY_SECONDS = 3
_PATIENCE_MS = 30_000


class Code:
    def __init__(self) -> None:
        self._archives: dict[str, list[str]] = js.caro.release.screens.to_py()
        self._unpacked: set[str] = set()

    def lacks(self, screen: str) -> list[str]:
        return [path for path in self._archives.get(screen, ()) if path not in self._unpacked]

    async def fetch(self, screen: str) -> None:
        try:
            await asyncio.gather(*map(self._unpack, self.lacks(screen)))
        except (JsException, BadZipFile):
            raise RefusalError(_("The game could not load. Check your connection.")) from None

    async def _unpack(self, path: str) -> None:
        response = await js.fetch(path, signal=js.AbortSignal.timeout(_PATIENCE_MS))
        if response.status == 404:
            # The host has only a newer release.
            updates.suspect()
        ZipFile(BytesIO((await response.arrayBuffer()).to_bytes())).extractall()
        invalidate_caches()
        self._unpacked.add(path)


class WaitingScreen(Screen):
    name = "waiting"

    def __init__(self, app: App, awaited: str, arrive: Callable[[], None]) -> None:
        super().__init__(app)
        self._awaited, self._arrive = awaited, arrive
        self._problem = ""

    def enter(self, argument: str) -> None:
        self.start_work(self._keep_fetching())

    async def _keep_fetching(self) -> None:
        while self.app.code.lacks(self._awaited):
            try:
                await self.app.code.fetch(self._awaited)
            except RefusalError as refusal:
                self._problem = str(refusal)
                self.app.render()
                await asyncio.sleep(_RETRY_SECONDS)
        self._arrive()

    def parts(self) -> Parts:
        problem = self._problem and h.p(".banner", role="alert")[self._problem]
        return {"page": problem or loading()}
