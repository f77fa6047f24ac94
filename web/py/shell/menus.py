"""The dialogs that the header opens."""

from collections.abc import Callable

from web.py.shell.actions import MENU, OPEN_LANGUAGES, OPEN_SETTINGS
from web.py.shell.installing import Installer
from web.py.shell.overlays import Overlays
from web.py.ui.layout import Dialog


class Menus:
    def __init__(
        self,
        overlays: Overlays,
        installer: Installer,
        menu: Callable[[], Dialog],
        settings: Callable[[], Dialog],
        languages: Callable[[], Dialog],
    ) -> None:
        self._overlays, self._installer = overlays, installer
        self._menu, self._settings, self._languages = menu, settings, languages

    @MENU.handler
    def do_menu(self) -> None:
        self._overlays.open_dialog(lambda: self._installer.added_to(self._menu()))

    @OPEN_SETTINGS.handler
    def do_settings(self) -> None:
        self._overlays.open_dialog(lambda: self._installer.added_to(self._settings()))

    @OPEN_LANGUAGES.handler
    def do_languages(self) -> None:
        self._overlays.open_dialog(self._languages)
