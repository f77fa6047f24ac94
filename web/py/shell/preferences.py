"""Applies the player's settings and language, and has the actions that change them."""

from __future__ import annotations

from contextlib import suppress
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
        if "lang" in self._app.query:
            self._change(language=js.caro.language)
        else:
            self._apply(self.settings)

    def follow_other_tabs(self) -> None:
        dom.listen(js.window, "storage", self._on_storage)
        # A page that the browser has put to sleep hears of no change.
        dom.listen(js.document, "visibilitychange", lambda _event: self._catch_up())
        self._catch_up()

    def _on_storage(self, event: dom.Event) -> None:
        if event.key in self._saved.keys:
            self._catch_up()

    def _catch_up(self) -> None:
        if (stored := self._saved.load()) != self.settings:
            self._apply(stored)
            self._tell_listeners()
            self._app.render()
        if self._awaited_language():
            self._app.spawn("follow the language", self._follow_language())

    def _awaited_language(self) -> str | None:
        code = self.settings.language
        return code if code in language.LANGUAGES and code != language.current() else None

    async def _follow_language(self) -> None:
        # Offline, this tab keeps the language that it has.
        with suppress(OSError):
            while code := self._awaited_language():
                await self._load_language(code)
                self._tell_listeners()

    def _change(self, **changes: Any) -> None:
        self._apply(self._saved.change(lambda stored: replace(stored, **changes)))
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self._app.on_settings:
            listener()

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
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
