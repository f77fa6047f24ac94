"""The pattern for a screen that shows what it fetches, and recovers by itself when offline."""

import asyncio
from typing import ClassVar

import htpy as h

from backend.wire.errors import ErrorCode
from web.py.controls import button, loading
from web.py.language import _
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.shell.views import Parts

_RETRY_SECONDS = 4


class PageScreen(Screen):
    poll_seconds: ClassVar[float | None] = None
    waits_for_load: ClassVar[bool] = True

    def __init__(self, app: App, server: Server) -> None:
        super().__init__(app)
        self.server, self.api = server, server.api
        self.argument = ""
        self._loaded = False
        self._error: ApiError | None = None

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
        while True:
            try:
                await self.server.whoami()
                await self.load()
                self._loaded, self._error, wait = True, None, self.poll_seconds
            except ApiError as error:
                self._error, wait = error, _RETRY_SECONDS if error.may_pass else None
            if wait is None:
                return
            self.app.render()
            await asyncio.sleep(wait)

    def parts(self) -> Parts:
        problem = self._error and _problem(self._error)
        waiting = None if problem else loading()
        return {"page": [problem or None, self.view() if self._loaded else waiting]}


def _problem(error: ApiError) -> h.Node:
    return [
        h.p(".banner", role="alert")[str(error)],
        error.code is ErrorCode.SIGN_IN_NEEDED and button(_("Sign in"), "sign-in", primary=True),
        # Others may share the phone.
        error.code is ErrorCode.BANNED and button(_("Sign out"), "sign-out"),
    ]
