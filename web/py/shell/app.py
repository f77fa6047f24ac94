"""Routes between screens, passes events to them, and keeps the page in step with their state."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import lru_cache
from urllib.parse import parse_qsl, unquote

import htpy as h
import js
from markupsafe import Markup
from pyodide.ffi import JsException

from web.py import language
from web.py.board.widget import BoardWidget
from web.py.browser import dom, keyboard, sound, transfer
from web.py.browser.storage import BrowserStorage
from web.py.computer.link import Computer
from web.py.language import _
from web.py.shell import views
from web.py.shell.code import Code, WaitingScreen
from web.py.shell.deeds import Deed
from web.py.shell.dialog_guard import DialogGuard
from web.py.shell.installing import Installer
from web.py.shell.preferences import Preferences
from web.py.shell.screen import RefusalError, Screen
from web.py.shell.shield import Shield
from web.py.shell.updates import Updates
from web.py.shell.views import Dialog, Entry, Parts

_NOTICE_SECONDS = 6
# Starting the first sound takes long enough to hold up the stone, so it waits a frame or two.
_SOUND_DELAY = 0.04


@lru_cache(maxsize=1)
def _header(screen: str, *online: Entry, code: str) -> Markup:
    """Kept for each language's `code`, since it is a third of the work of drawing a game."""
    return Markup(h.fragment[views.header(screen, list(online))])


def _address() -> tuple[str, str]:
    name, _slash, argument = js.location.hash.removeprefix("#/").partition("/")
    return name, unquote(argument)


class App:
    def __init__(self, computer: Computer) -> None:
        self.computer = computer
        self.storage = BrowserStorage()
        self.query = dict(parse_qsl(js.location.search.removeprefix("?")))
        self.preferences = Preferences(self)
        self.code = Code()
        self.installer = Installer(self)
        self.dialog_guard = DialogGuard()
        self._shield = Shield(self.render)
        self.board = BoardWidget(
            choose=lambda point: self.screen.choose(point),
            changed=self.render,
            settings=lambda: self.preferences.settings,
            shield=self._shield.cover,
        )
        self.online_entries: Callable[[], list[Entry]] = list
        self.on_settings: list[Callable[[], None]] = []
        self.on_deed: list[Callable[[Deed], None]] = []
        self._actors: list[object] = [self, self.preferences, self.installer, Updates(self)]
        self._running: dict[str, asyncio.Task[None]] = {}
        self._dialog: Callable[[], Dialog] | None = None
        self._remark: h.Node = None
        self._notice: h.Node = None
        self._lasting_notice: h.Node = None
        self._notice_timer: asyncio.TimerHandle | None = None
        self._drawn: dict[str, str] = {}
        self._draw_is_due = False

    async def start(self, screens: object) -> None:
        """`screens.NAME_screen` is the screen at `#/NAME`. Any other address is for `play`."""
        self._screens = screens
        self.screen = self._screen_at("play")
        with suppress(RefusalError):
            await self.code.fetch(_address()[0])
        # The query has been obeyed. Left in the address, it would undo later choices on a reload.
        js.history.replaceState(None, "", js.location.pathname + js.location.hash)
        self._shield.start()
        dom.listen(js.document, "click", self._on_click)
        dom.listen(js.document, "submit", self._on_submit)
        dom.listen(js.document, "keydown", self._on_key)
        dom.listen(js.window, "hashchange", lambda _event: self._route())
        dom.listen(dom.by_id("dialog"), "close", self._on_dialog_closed)
        self._route()
        self._draw()

    def add_actions(self, actor: object) -> None:
        """Let the actions of `actor` answer on every screen, as those of a shared dialog must."""
        self._actors.append(actor)

    def did(self, deed: Deed) -> None:
        for listener in self.on_deed:
            listener(deed)

    def go(self, route: str) -> None:
        """Go to `#/route`, as a step that the browser's Back undoes."""
        js.history.pushState(None, "", f"#/{route}")
        self._route()

    def show_address(self, route: str) -> None:
        """Keep the address in step with the screen, so that a reload comes back to it."""
        # Safari refuses when this is done too often.
        with suppress(JsException):
            js.history.replaceState(None, "", f"#/{route}")

    def full_address(self, route: str) -> str:
        return f"{js.location.origin}{js.location.pathname}#/{route}"

    def _screen_at(self, name: str) -> Screen:
        attribute = f"{name}_screen"
        if not (attribute in vars(self._screens) or hasattr(type(self._screens), attribute)):
            return self._screen_at("play")
        if self.code.lacks(name):
            return WaitingScreen(self, name, self._show_screen)
        screen: Screen = getattr(self._screens, attribute)
        return screen

    def _route(self) -> None:
        self.close_dialog()
        self.dialog_guard.ask()
        self._show_screen()

    def _show_screen(self) -> None:
        name, argument = _address()
        self.screen.leave()
        self.screen = self._screen_at(name)
        self.board.preview = None
        self.screen.enter(argument)
        # Only now: it draws the screen, which must have been entered.
        self.board.reset_zoom()

        main, parts = dom.by_id("screen"), dict.fromkeys(self.screen.parts())
        main.className, main.hidden = views.screen_classes(self.screen.name, parts), False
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
        is_new_screen = not self._drawn
        parts = self.screen.parts()
        parts.pop("board", None)
        parts["header"] = _header(self.screen.name, *self.online_entries(), code=language.current())
        parts["notice"] = self._notice or self._lasting_notice
        view = self.dialog_guard.view or self._dialog
        parts["dialog"] = views.dialog_frame(view(), self._remark) if view else None
        self.draw_parts(parts)
        dom.root.toggleAttribute("data-busy", bool(self._running))
        dialog = dom.by_id("dialog")
        if bool(view) != dialog.open:
            dialog.showModal() if view else dialog.close()
        if is_new_screen:
            keyboard.focus_screen()
        self._shield.drawn(new_screen=is_new_screen)

    def draw_parts(self, parts: Parts) -> None:
        """Draw just these regions, now. One that changes scrolls to its `aria-current` item."""
        for name, content in parts.items():
            markup = str(h.fragment[content])
            if self._drawn.get(name) != markup:
                self._drawn[name] = markup
                region = dom.by_id(name)
                dom.morph(region, markup)
                if current := region.querySelector(":scope > [aria-current]"):
                    region.scrollTop = current.offsetTop - region.clientHeight / 2

    @property
    def has_dialog(self) -> bool:
        return bool(self.dialog_guard.view or self._dialog)

    def open_dialog(self, view: Callable[[], Dialog]) -> None:
        self._dialog, self._remark = view, None

    def close_dialog(self) -> None:
        self._dialog = self._remark = None

    def notify(
        self,
        text: str,
        route: str | None = None,
        *,
        lasting: bool = False,
        action: str | None = None,
    ) -> None:
        """Show a line of text briefly, or until pressed. With a route or action, it is a link."""
        if self._notice_timer:
            self._notice_timer.cancel()
        notice = h.a(href=f"#/{route}", data_action="dismiss-notice")[text] if route else text
        if action:
            notice = h.button(data_action=action)[text]
        if lasting:
            self._notice, self._lasting_notice = None, notice
        elif text:
            self._notice = notice
            loop = asyncio.get_event_loop()
            self._notice_timer = loop.call_later(_NOTICE_SECONDS, self.notify, "")
        else:
            self._notice = None
        self.render()

    def tell(self, text: str, *, problem: bool = False) -> None:
        """Answer an action where the player is looking: in the dialog, if one is open."""
        if self.has_dialog:
            self._remark = h.p(".problem" if problem else ".detail", role="alert")[text]
        else:
            self.notify(text)

    def report(self, error: BaseException) -> None:
        if isinstance(error, RefusalError):
            self.tell(str(error), problem=True)
        else:
            js.console.error("".join(traceback.format_exception(error)))
            self.notify(_("Something went wrong. Reload the page to go on."))

    def play(self, effect: sound.Sound, once_for: str | None = None) -> None:
        if self.preferences.settings.sound == "on":
            asyncio.get_event_loop().call_later(_SOUND_DELAY, sound.play, effect, once_for)

    def spawn(self, name: str, work: Coroutine[None, None, None]) -> None:
        """Run `work` and then draw, unless work of this name is running: a second press is idle."""
        if name in self._running:
            work.close()
            return

        def done(task: asyncio.Task[None]) -> None:
            del self._running[name]
            if error := task.exception():
                self.report(error)
            self.render()

        self._running[name] = asyncio.create_task(work)
        self._running[name].add_done_callback(done)

    def _act(self, prefix: str, action: str, argument: object) -> None:
        name = f"{prefix}_{action.replace('-', '_')}"
        # There may be none, if the control belongs to a screen that has just been left.
        for actor in (self.screen, *self._actors):
            if hasattr(actor, name):
                self._remark = None
                try:
                    if work := getattr(actor, name)(argument):
                        key = f"{name} {argument}"
                        self.spawn(key, work)
                        self._shield.wait_for(self._running[key])
                except RefusalError as refusal:
                    self.report(refusal)
                break
        self.render()

    def _on_click(self, event: dom.Event) -> None:
        # A stray tap beside a dialog must not throw away what is typed or shown once.
        beside = event.target.id == "dialog" and not dom.find("#dialog :is(input, textarea)")
        if beside or event.target.closest("#dialog a"):
            self._act("do", "close", "")
        elif control := event.target.closest("[data-action]"):
            self._act("do", control.dataset.action, control.getAttribute("value") or "")

    def _on_submit(self, event: dom.Event) -> None:
        event.preventDefault()
        self._act("submit", event.target.dataset.submit, dom.form_fields(event.target))

    def _on_key(self, event: dom.Event) -> None:
        if keyboard.ends_composition(event):
            event.preventDefault()
        busy = event.target.closest("dialog, input, textarea")
        modified = event.altKey or event.ctrlKey or event.metaKey
        if not busy and not modified and self.board.element.offsetParent:
            self.board.press(event)

    def _on_dialog_closed(self, event: dom.Event) -> None:
        if not event.target.open:
            self._act("do", "close", "")

    def do_close(self, _value: str) -> None:
        self.dialog_guard.on_close()
        self.close_dialog()

    def do_dismiss_notice(self, _value: str) -> None:
        if not self._notice:
            self._lasting_notice = None
        self.notify("")

    def do_menu(self, _value: str) -> None:
        self.open_dialog(
            lambda: self.installer.added_to(views.menu(self.screen.name, self.online_entries()))
        )

    def do_copy(self, field: str) -> None:
        copied = transfer.copy_field(dom.by_id(field))
        self.tell(_("Copied.") if copied else _("Select the text and copy it."))

    def do_zoom(self, _value: str) -> None:
        self.board.toggle_zoom()

    def do_place(self, _value: str) -> None:
        self.board.confirm()
