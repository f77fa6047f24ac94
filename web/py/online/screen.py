"""The pattern for a screen that shows what it fetches, and recovers by itself when offline."""

import asyncio
from contextlib import suppress
from typing import ClassVar

import htpy as h

from backend.wire.errors import ErrorCode
from web.py.online.api import ApiError
from web.py.online.problems import problem_banner
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry
from web.py.shell.screen import Screen
from web.py.ui.controls import loading
from web.py.ui.layout import Parts

_RETRY_SECONDS = 4


class OnlineScreen(Screen):
    poll_seconds: ClassVar[float | None] = None
    waits_for_load: ClassVar[bool] = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.session = app.shared(Session)
        self.api = self.session.api
        self.argument = ""
        self._loaded = False
        self._error: RefusalError | None = None

    async def identify(self) -> None:
        """Before each `load`. It refuses someone who is banned."""
        await self.session.whoami()

    async def load(self) -> None:
        raise NotImplementedError

    def view(self) -> h.Node:
        """Unless `waits_for_load` is off, called only after `load` has worked."""
        raise NotImplementedError

    def enter(self, argument: str) -> None:
        self.argument, self._loaded, self._error = argument, not self.waits_for_load, None
        self.refresh()

    def refresh(self) -> None:
        self.start_work(self._keep_loading())

    async def _keep_loading(self) -> None:
        with suppress(ApiError):
            while True:
                await retry(self._load_once, _RETRY_SECONDS, on_error=self._show_error)
                if self.poll_seconds is None:
                    return
                self.app.render()
                await asyncio.sleep(self.poll_seconds)

    async def _load_once(self) -> None:
        await self.identify()
        await self.load()
        self._loaded, self._error = True, None

    def _show_error(self, error: RefusalError) -> None:
        self._error = error
        self.app.render()

    def parts(self) -> Parts:
        problem = None if self._error is None else problem_banner(str(self._error), self.refusal)
        waiting = None if problem else loading()
        return {"page": [problem, self.view() if self._loaded else waiting]}

    @property
    def refusal(self) -> ErrorCode | None:
        return self._error.code if isinstance(self._error, ApiError) else None
