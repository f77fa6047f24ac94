"""`window.caro`, which the scripts in `web/js/` leave for Python."""

from collections.abc import Awaitable
from typing import cast

import js
import msgspec

from backend.wire.site import SiteIdentity
from web.py.browser import dom
from web.py.browser.launcher_interface import Engine

# The share of the progress bar that is left for each interpreter's start.
_START_SHARE = 0.05


class ScriptLauncher:
    def __init__(self) -> None:
        caro = self._caro = js.caro
        self.server_address: str = caro.server
        self.site = msgspec.json.decode(caro.site, type=SiteIdentity)
        self.language: str = caro.language
        self.app_folder: str = caro.release.app
        self.puzzles_folder: str = caro.release.puzzles
        self.archives: dict[str, list[str]] = caro.release.screens.to_py()

    def engine(self) -> Awaitable[Engine]:
        return cast(Awaitable[Engine], self._caro.engine)

    def take_first_moves(self) -> list[str]:
        """The moves that were played while Python loaded, the book's replies included."""
        return list(self._caro.takeFirstMoves())

    def mark_started(self) -> None:
        dom.root.dataset.started = ""
        self._caro.advance(_START_SHARE)
        self._caro.onStarted()

    def fetch_update(self) -> Awaitable[None]:
        return cast(Awaitable[None], self._caro.fetchUpdate())

    async def prompt_install(self) -> bool:
        # Only Chromium makes an offer, and each can be used once.
        offer, self._caro.installOffer = self._caro.installOffer, None
        if offer:
            await offer.prompt()
        return bool(offer)

    def morph(self, element: dom.Element, markup: str) -> None:
        """Give the element this content, keeping focus, what is typed, and all that is the same."""
        self._caro.morph(element, markup)
