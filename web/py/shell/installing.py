"""The button that puts the app on the home screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h
import js

from web.py.browser import dom
from web.py.controls import button
from web.py.language import _
from web.py.shell.views import Dialog

if TYPE_CHECKING:
    from web.py.shell.app import App


class Installer:
    def __init__(self, app: App) -> None:
        self._app = app
        self._installed = bool(js.matchMedia("(display-mode: standalone)").matches)
        dom.listen(js.window, "appinstalled", self._on_installed)

    def _on_installed(self, _event: dom.Event) -> None:
        self._installed = True
        self._app.render()

    def added_to(self, dialog: Dialog) -> Dialog:
        offer = not self._installed and h.div(".buttons")[button(_("Install the app"), "install")]
        return Dialog(dialog.title, [dialog.body, offer])

    async def do_install(self, _value: str) -> None:
        # Only Chromium makes an offer, and each can be used once.
        offer, js.caro.installOffer = js.caro.installOffer, None
        if offer:
            await offer.prompt()
        else:
            self._app.tell(
                _("Open the browser's menu or its Share button, and choose Add to Home Screen.")
            )
