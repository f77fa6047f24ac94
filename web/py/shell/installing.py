"""The button that puts the app on the home screen."""

from collections.abc import Callable

import htpy as h

from web.py.browser.interface import Browser
from web.py.i18n.language import _
from web.py.shell.actions import INSTALL
from web.py.shell.overlays import Overlays
from web.py.ui.controls import button
from web.py.ui.layout import Dialog


class Installer:
    def __init__(self, browser: Browser, overlays: Overlays, render: Callable[[], None]) -> None:
        self._launcher, self._overlays, self._render = browser.launcher, overlays, render
        self._installed = browser.device.is_installed
        browser.on("appinstalled", self._on_installed)

    def _on_installed(self) -> None:
        self._installed = True
        self._render()

    def added_to(self, dialog: Dialog) -> Dialog:
        offer = not self._installed and h.div(".buttons")[button(_("Install the app"), INSTALL)]
        return Dialog(dialog.title, [dialog.body, offer])

    @INSTALL.handler
    async def do_install(self) -> None:
        if not await self._launcher.prompt_install():
            self._overlays.tell(
                _("Open the browser's menu or its Share button, and choose Add to Home Screen.")
            )
