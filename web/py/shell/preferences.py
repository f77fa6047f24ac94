"""Applies the player's settings and language, and has the actions that change them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import js
from msgspec.structs import replace
from pyodide.http import pyfetch

from web.py import language
from web.py.browser import dom
from web.py.browser.sound import Sound
from web.py.language import _
from web.py.saved import Saved
from web.py.shell import views
from web.py.shell.screen import RefusalError
from web.py.shell.settings import Settings

if TYPE_CHECKING:
    from web.py.shell.app import App


class Preferences:
    def __init__(self, app: App) -> None:
        self._app = app
        self._saved = Saved(app.storage, "caro.settings", Settings)
        self.settings = self._saved.load()

    async def start(self) -> None:
        try:
            await self._load_language(js.caro.language)
        except OSError:
            # Offline, only the languages that have been used are at hand.
            await self._load_language(language.SOURCE_LANGUAGE)
        self._change(**({"language": js.caro.language} if "lang" in self._app.query else {}))

    def _change(self, **changes: Any) -> None:
        # Read afresh, as another tab may have changed something else.
        self.settings = replace(self._saved.load(), **changes)
        if changes:
            self._saved.save(self.settings)
            for listener in self._app.on_settings:
                listener()
        dom.root.dataset.theme = self.settings.theme
        dom.root.dataset.motion = self.settings.motion
        colour = js.getComputedStyle(js.document.body).backgroundColor
        js.document.querySelector("meta[name=theme-color]").content = colour

    async def _load_language(self, code: str) -> None:
        response = await pyfetch(f"{js.caro.release.app}/{code}.mo")
        response.raise_for_status()
        language.use(code, await response.bytes())
        dom.root.lang, dom.root.dir = code, language.direction(code)

    def do_languages(self, _value: str) -> None:
        self._app.open_dialog(views.languages)

    async def do_language(self, code: str) -> None:
        try:
            await self._load_language(code)
        except OSError:
            raise RefusalError(_("That language could not load. Check your connection.")) from None
        self._change(language=code)
        self._app.close_dialog()

    def do_settings(self, _value: str) -> None:
        self._app.open_dialog(
            lambda: self._app.installer.added_to(
                views.settings_dialog(self.settings, online=bool(js.caro.server))
            )
        )

    def do_theme(self, value: str) -> None:
        self._change(theme=value)

    def do_sound(self, value: str) -> None:
        self._change(sound=value)
        self._app.play(Sound.X)

    def do_motion(self, value: str) -> None:
        self._change(motion=value)

    def do_confirm(self, value: str) -> None:
        self._change(confirm=value)

    def do_relay(self, value: str) -> None:
        self._change(relay=value)
