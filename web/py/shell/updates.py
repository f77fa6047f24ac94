"""Asks for an update when the page meets a newer server. Only the player reloads the page."""

from time import monotonic

from web.py.browser.interface import Browser
from web.py.i18n.language import _
from web.py.shell.actions import UPDATE
from web.py.shell.overlays import Overlays

_SECONDS_BETWEEN_OFFERS = 60


def outdated_text() -> str:
    return _("Caro has a new version. Reload the page to get it.")


class Updates:
    def __init__(self, browser: Browser, overlays: Overlays) -> None:
        self._browser, self._overlays = browser, overlays
        self._next_offer = monotonic()

    def suspect(self) -> None:
        """The server has sent something that this release cannot read."""
        if monotonic() >= self._next_offer:
            self._next_offer = monotonic() + _SECONDS_BETWEEN_OFFERS
            self._browser.launcher.fetch_update()
            self._overlays.toast(outdated_text(), action=UPDATE)

    @UPDATE.handler
    async def do_update(self) -> None:
        self._overlays.toast(_("Loading…"))
        await self._browser.launcher.fetch_update()
        self._browser.location.reload()
