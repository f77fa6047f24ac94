"""Routes between screens, passes events to them, and keeps the page in step with their state."""

import asyncio
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote

import htpy as h
import js
from msgspec.structs import replace
from pyodide.ffi import JsException
from pyodide.http import pyfetch

from web.py import language
from web.py.board.widget import BoardWidget
from web.py.browser import dom, sound
from web.py.browser.storage import LocalStorage
from web.py.computer.link import Computer
from web.py.language import _
from web.py.saved import Saved
from web.py.shell import views
from web.py.shell.screen import Screen
from web.py.shell.settings import Settings
from web.py.shell.views import Dialog

_NOTICE_SECONDS = 5


class App:
    def __init__(self, computer: Computer) -> None:
        self.computer = computer
        self.storage = LocalStorage()
        self._saved_settings = Saved(self.storage, "caro.settings", Settings)
        self.settings = self._saved_settings.load()
        self.query = dict(parse_qsl(js.location.search.removeprefix("?")))
        self.board = BoardWidget(
            choose=lambda point: self.screen.choose(point),
            changed=self.render,
            settings=lambda: self.settings,
        )
        self._dialog: Callable[[], Dialog] | None = None
        self._actors: list[object] = [self]
        self._notice = ""
        self._notice_timer: asyncio.TimerHandle | None = None
        self._drawn: dict[str, str] = {}
        self._draw_is_due = False

    async def start(self, *screens: Screen) -> None:
        """The first of `screens` is the one at `/`."""
        self._screens = {screen.name: screen for screen in screens}
        self._home = self.screen = screens[0]
        await self._load_language(js.caro.language)
        self._change(**({"language": js.caro.language} if "lang" in self.query else {}))
        # The query has been obeyed. Left in the address, it would undo later choices on a reload.
        js.history.replaceState(None, "", js.location.pathname + js.location.hash)
        dom.listen(js.document, "click", self._on_click)
        dom.listen(js.document, "keydown", self._on_key)
        dom.listen(js.window, "hashchange", lambda _event: self._route())
        dom.listen(dom.by_id("dialog"), "close", self._on_dialog_closed)
        self._route()
        self._draw()

    def add_actions(self, actor: object) -> None:
        """Let the `do_` methods of `actor` answer on every screen, as those of a shared dialog."""
        self._actors.append(actor)

    def go(self, route: str) -> None:
        """Go to `#/route`, as a step that the browser's Back undoes."""
        js.history.pushState(None, "", f"#/{route}")
        self._route()

    def show_address(self, route: str) -> None:
        """Keep the address in step with the screen, so that a reload comes back to it."""
        # Safari refuses when this is done too often.
        with suppress(JsException):
            js.history.replaceState(None, "", f"#/{route}")

    def _route(self) -> None:
        name, _slash, argument = js.location.hash.removeprefix("#/").partition("/")
        self.screen.leave()
        self.screen = self._screens.get(name, self._home)
        self._dialog = None
        self.screen.enter(unquote(argument))

        main, parts = dom.by_id("screen"), dict.fromkeys(self.screen.parts())
        main.className, main.hidden = self.screen.name, False
        main.innerHTML = str(h.fragment[views.regions(parts)])
        if "board" in parts:
            dom.by_id("board").replaceWith(self.board.element)
        js.scrollTo(0, 0)
        self._drawn.clear()
        self.render()

    def render(self) -> None:
        """Show the board now, and the rest just after, so that a stone never waits for text."""
        if picture := self.screen.picture():
            self.board.show(picture)
        if not self._draw_is_due:
            self._draw_is_due = True
            dom.after_paint(self._draw)

    def _draw(self) -> None:
        self._draw_is_due = False
        parts = self.screen.parts() | {"header": views.header(self.screen.name)}
        parts.pop("board", None)
        parts["notice"] = self._notice
        if self._dialog:
            parts["dialog"] = views.dialog_frame(self._dialog())
        for name, content in parts.items():
            markup = str(h.fragment[content])
            if self._drawn.get(name) != markup:
                self._drawn[name] = markup
                dom.morph(dom.by_id(name), markup)
        dialog = dom.by_id("dialog")
        if bool(self._dialog) != dialog.open:
            dialog.showModal() if self._dialog else dialog.close()
        if current := dom.find("#moves [aria-current]"):
            moves = dom.by_id("moves")
            moves.scrollTop = current.offsetTop - moves.clientHeight / 2

    def open_dialog(self, view: Callable[[], Dialog]) -> None:
        self._dialog = view

    def close_dialog(self) -> None:
        self._dialog = None

    def notify(self, text: str) -> None:
        """Show a line of text for a few seconds."""
        if self._notice_timer:
            self._notice_timer.cancel()
        self._notice = text
        if text:
            loop = asyncio.get_event_loop()
            self._notice_timer = loop.call_later(_NOTICE_SECONDS, self.notify, "")
        self.render()

    def report(self, error: BaseException) -> None:
        js.console.error("".join(traceback.format_exception(error)))
        self.notify(_("Something went wrong. Reload the page to go on."))

    def play(self, effect: sound.Sound) -> None:
        if self.settings.sound == "on":
            dom.after_paint(lambda: sound.play(effect))

    def _on_click(self, event: dom.Event) -> None:
        if event.target.id == "dialog" or event.target.closest("#dialog nav a"):
            self.close_dialog()
        elif control := event.target.closest("[data-action]"):
            name = f"do_{control.dataset.action.replace('-', '_')}"
            actors = [actor for actor in (self.screen, *self._actors) if hasattr(actor, name)]
            # The control may belong to a screen that has just been left.
            if actors:
                getattr(actors[0], name)(control.getAttribute("value") or "")
        else:
            return
        self.render()

    def _on_key(self, event: dom.Event) -> None:
        busy = event.target.closest("dialog, input, textarea")
        modified = event.altKey or event.ctrlKey or event.metaKey
        if not busy and not modified and self.board.element.isConnected:
            self.board.press(event)

    def _on_dialog_closed(self, event: dom.Event) -> None:
        if not event.target.open:
            self.close_dialog()

    def _change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if changes:
            self._saved_settings.save(self.settings)
        dom.root.dataset.theme = self.settings.theme
        dom.root.dataset.motion = self.settings.motion
        colour = js.getComputedStyle(js.document.body).backgroundColor
        js.document.querySelector("meta[name=theme-color]").content = colour

    async def _load_language(self, code: str) -> None:
        response = await pyfetch(f"{js.caro.release.app}/{code}.mo")
        response.raise_for_status()
        language.use(code, await response.bytes())
        dom.root.lang = code

    async def _switch_language(self, code: str) -> None:
        try:
            await self._load_language(code)
        except OSError:
            self.notify(_("That language could not load. Check your connection."))
        else:
            self._change(language=code)
            self.close_dialog()
            self.render()

    def do_close(self, _value: str) -> None:
        self.close_dialog()

    def do_menu(self, _value: str) -> None:
        self.open_dialog(lambda: views.menu(self.screen.name))

    def do_languages(self, _value: str) -> None:
        self.open_dialog(views.languages)

    def do_language(self, code: str) -> None:
        self._switching = asyncio.create_task(self._switch_language(code))

    def do_settings(self, _value: str) -> None:
        self.open_dialog(lambda: views.settings_dialog(self.settings))

    def do_theme(self, value: str) -> None:
        self._change(theme=value)

    def do_sound(self, value: str) -> None:
        self._change(sound=value)
        self.play(sound.Sound.X)

    def do_motion(self, value: str) -> None:
        self._change(motion=value)

    def do_confirm(self, value: str) -> None:
        self._change(confirm=value)

    def do_zoom(self, _value: str) -> None:
        self.board.toggle_zoom()

    def do_place(self, _value: str) -> None:
        self.board.confirm()
