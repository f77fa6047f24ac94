"""Asks for an update when the page meets a newer server. Only the player reloads the page."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

import js

from web.py.browser import dom
from web.py.language import _

if TYPE_CHECKING:
    from web.py.shell.app import App

_EVENT = "caro-outdated"
_SECONDS_BETWEEN_OFFERS = 60


def suspect() -> None:
    """The server has sent something that this release cannot read."""
    js.dispatchEvent(js.Event.new(_EVENT))


def outdated_text() -> str:
    return _("Caro has a new version. Reload the page to get it.")


class Updates:
    def __init__(self, app: App) -> None:
        self._app = app
        self._next_offer = monotonic()
        dom.listen(js.window, _EVENT, self._offer)

    def _offer(self, _event: dom.Event) -> None:
        if monotonic() >= self._next_offer:
            self._next_offer = monotonic() + _SECONDS_BETWEEN_OFFERS
            js.caro.fetchUpdate()
            self._app.notify(outdated_text(), action="update")

    async def do_update(self, _value: str) -> None:
        self._app.notify(_("Loading…"))
        await js.caro.fetchUpdate()
        js.location.reload()
