"""Applies the player's settings and language, and handles the actions that change them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from backend.wire.catalogues import SUFFIX, unwrapped
from web.py.browser.device_interface import Sound
from web.py.browser.interface import Browser, StorageChange
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.shell.actions import CONFIRM, GRID, LANGUAGE, MOTION, NUMBERS, RELAY, SOUND, THEME
from web.py.shell.downloads import DownloadError, download
from web.py.shell.errors import RefusalError
from web.py.shell.overlays import Overlays
from web.py.shell.settings import ColourScheme, Grid, OnOff, SecondTap, UserSettings
from web.py.shell.settings_dialog import settings_dialog
from web.py.shell.tasks import Tasks
from web.py.storage.saved import Saved
from web.py.ui.layout import Dialog

# Starting the first sound takes long enough to hold up the stone, so it waits a frame or two.
_SOUND_DELAY = 0.04


class Preferences:
    def __init__(
        self, browser: Browser, overlays: Overlays, tasks: Tasks, render: Callable[[], None]
    ) -> None:
        self._browser, self._overlays, self._tasks, self._render = browser, overlays, tasks, render
        self._saved = Saved(browser.storage, "caro.settings", UserSettings)
        self.settings = self._saved.load()
        self.on_change: list[Callable[[], None]] = []

    async def start(self, *, keep_language: bool) -> None:
        """`keep_language` stores the language that the page has started in."""
        code = self._browser.launcher.language
        try:
            await self._load_language(code)
        except DownloadError:
            # Offline, only the languages that have been used are at hand.
            await self._load_language(language.SOURCE_LANGUAGE)
        if keep_language:
            self._change(language=code)
        else:
            self._apply(self.settings)

    def follow_other_tabs(self) -> None:
        self._browser.on_storage(self._on_storage)
        # A page that the browser has put to sleep hears of no change.
        self._browser.on("visibilitychange", self._catch_up)
        self._catch_up()

    def dialog(self) -> Dialog:
        return settings_dialog(self.settings, online=bool(self._browser.launcher.server_address))

    def needs_second_tap(self, touch: bool, point_pixels: float) -> bool:
        return self.settings.needs_second_tap(touch=touch, point_pixels=point_pixels)

    def play_sound(self, sound: Sound, once_for: str | None = None) -> None:
        """Of all the tabs that play a sound `once_for` the same event, only one is heard."""
        if self.settings.sound == "on":
            play = self._browser.device.play_sound
            asyncio.get_event_loop().call_later(_SOUND_DELAY, play, sound, once_for)

    def _on_storage(self, change: StorageChange) -> None:
        if change.key in self._saved.keys:
            self._catch_up()

    def _catch_up(self) -> None:
        if (stored := self._saved.load()) != self.settings:
            self._apply(stored)
            self._tell_listeners()
            self._render()
        if self._awaited_language():
            self._tasks.spawn("follow the language", self._follow_language())

    def _awaited_language(self) -> str | None:
        code = self.settings.language
        return code if code in language.LANGUAGES and code != language.current() else None

    async def _follow_language(self) -> None:
        # Offline, this tab keeps the language that it has.
        with suppress(DownloadError):
            while code := self._awaited_language():
                await self._load_language(code)
                self._tell_listeners()

    def _change(self, **changes: Any) -> None:
        self._apply(self._saved.change(lambda stored: replace(stored, **changes)))
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self.on_change:
            listener()

    def _apply(self, settings: UserSettings) -> None:
        self.settings = settings
        self._browser.document.set_theme(settings.theme, settings.motion)
        self._browser.board.set_notation(numbers=settings.numbers, grid=settings.grid)

    async def _load_language(self, code: str) -> None:
        path = f"{self._browser.launcher.app_folder}/{code}{SUFFIX}"
        language.use(code, unwrapped(await download(self._browser, path)))
        self._browser.document.set_language(code, language.direction(code))

    @LANGUAGE.handler
    async def do_language(self, code: str) -> None:
        try:
            await self._load_language(code)
        except DownloadError:
            raise RefusalError(_("That language could not load. Check your connection.")) from None
        self._change(language=code)
        self._overlays.close_dialog()

    @THEME.handler
    def do_theme(self, value: ColourScheme) -> None:
        self._change(theme=value)

    @SOUND.handler
    def do_sound(self, value: OnOff) -> None:
        self._change(sound=value)
        self.play_sound(Sound.X)

    @MOTION.handler
    def do_motion(self, value: OnOff) -> None:
        self._change(motion=value)

    @CONFIRM.handler
    def do_confirm(self, value: SecondTap) -> None:
        self._change(confirm=value)

    @NUMBERS.handler
    def do_numbers(self, value: OnOff) -> None:
        self._change(numbers=value)

    @GRID.handler
    def do_grid(self, value: Grid) -> None:
        self._change(grid=value)

    @RELAY.handler
    def do_relay(self, value: OnOff) -> None:
        self._change(relay=value)
