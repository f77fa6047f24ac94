"""Fetches the shipped puzzles. The first part comes with the site, and the rest when needed."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h

from puzzles.collection import Collection, decode
from web.py.i18n.language import _
from web.py.shell.app import App
from web.py.shell.downloads import DownloadError, download
from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry
from web.py.ui.controls import loading

_RETRY_SECONDS = 4
_FETCHING = "more puzzles"


class PuzzleSource:
    def __init__(self, app: App) -> None:
        self._app = app
        self.collection: Collection | None = None
        self._is_whole = self._is_unreachable = False

    def at_hand(self, wanting: Sequence[str]) -> Collection | None:
        """What `load` would give at once, if anything."""
        collection = self.collection
        is_enough = collection and (self._is_whole or collection.by_id.keys() >= set(wanting))
        return collection if is_enough else None

    async def load(self, wanting: Sequence[str] = ()) -> Collection:
        """It waits for the rest only if one of these ids is not in the first part."""
        collection = await retry(self._first_part, _RETRY_SECONDS, on_error=self._show_error)
        if not self.at_hand(wanting):
            collection = await retry(self._whole, _RETRY_SECONDS, on_error=self._show_error)
        self._is_unreachable = False
        return collection

    def fetch_the_rest(self) -> None:
        """In the background. With no network, the first part does."""

        async def fetch() -> None:
            with suppress(DownloadError):
                await self._whole()

        self._app.tasks.spawn(_FETCHING, fetch())

    @property
    def is_fetching(self) -> bool:
        return self._app.tasks.is_running(_FETCHING)

    def absence(self) -> h.Node:
        if self._is_unreachable:
            return h.p(".banner")[_("The puzzles could not load. Check your connection.")]
        return loading()

    async def _first_part(self) -> Collection:
        if not self.collection:
            self.collection = await self._download("puzzles.json")
        return self.collection

    async def _whole(self) -> Collection:
        first = await self._first_part()
        if self._is_whole:
            return first
        self.collection = first.joined(await self._download("more-puzzles.json"))
        self._is_whole = True
        return self.collection

    async def _download(self, name: str) -> Collection:
        browser = self._app.browser
        return decode(await download(browser, f"{browser.launcher.puzzles_folder}/{name}"))

    def _show_error(self, _error: RefusalError) -> None:
        self._is_unreachable = True
        self._app.render()
