"""Searching for people as a name is typed."""

import asyncio
from collections.abc import Callable
from urllib.parse import urlencode

import htpy as h

from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.online.words import error_text
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.ui.controls import loading

_PAUSE_SECONDS = 0.15
_RETRY_SECONDS = 4


class NameSearch:
    """It only ever reads its field, so the caret and an input method are left alone."""

    def __init__(self, app: App, field: str) -> None:
        self._app, self._session, self._field = app, app.shared(Session), f"field-{field}"
        self._slot = TaskSlot(app.tasks)
        self.text = ""
        self._found: list[Person] | None = None
        self._error: RefusalError | None = None
        app.browser.on("input", self._read_field)

    def _read_field(self) -> None:
        # Half of an emoji, cut off by the length limit, cannot be sent.
        typed = self._app.document.field_text(self._field).encode(errors="ignore").decode()
        if typed.strip() != self.text:
            self.look_for(typed)

    def look_for(self, text: str) -> None:
        """What was found for the last text goes at once, and so does any answer on its way."""
        self.text, self._found, self._error = text.strip(), None, None
        if self.text:
            self._slot.start(self._search())
        else:
            self._slot.stop()
        self._app.render()

    async def ask(self, text: str) -> list[Person]:
        return await self._session.api.get(f"users?{urlencode({'q': text})}", list[Person])

    async def _search(self) -> None:
        async def once() -> None:
            self._found, self._error = await self.ask(self.text), None

        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            await retry(once, _RETRY_SECONDS, on_error=self._show_error)
        except ApiError as error:
            self._error = error

    def _show_error(self, error: RefusalError) -> None:
        self._error = error
        self._app.render()

    def view(self, row: Callable[[Person], h.Node], most: int | None = None) -> h.Node:
        return h.div(".found", aria_live="polite")[self._results(row, most) if self.text else None]

    def _results(self, row: Callable[[Person], h.Node], most: int | None) -> h.Node:
        if self._error:
            return h.p(".problem")[str(self._error)]
        if self._found is None:
            return loading()
        nobody = h.p(".muted")[error_text(ErrorCode.NO_SUCH_USER)]
        return [row(person) for person in self._found[:most]] or nobody
