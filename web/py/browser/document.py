"""The page's regions, dialog and fields, and the clicks and forms that come from them."""

from collections.abc import Callable

import js
from pyodide.ffi import create_proxy

from web.py.browser import dom
from web.py.browser.interface import PageInput

# Safari ends a composition before it sends the Enter that ends it, and marks that with this code.
_INPUT_METHOD_KEY = 229


class DomDocument:
    def __init__(self, morph: Callable[[dom.Element, str], None], board: dom.Element) -> None:
        self._morph, self._board = morph, board
        self.on_new_screen: list[Callable[[], None]] = []
        self._shows_dialog = False
        self._warn = create_proxy(lambda event: event.preventDefault())
        self._toast = js.document.createElement("div")
        self._toast.id = "earned"
        self._toast.setAttribute("role", "status")
        js.document.body.append(self._toast)

    @property
    def is_hidden(self) -> bool:
        return bool(js.document.hidden)

    @property
    def is_quest_toast_in_sight(self) -> bool:
        """It is not in a hidden tab, scrolled away, or under a dialog."""
        box = self._toast.getBoundingClientRect()
        top = js.document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
        return bool(not self.is_hidden and top and self._toast.contains(top))

    def listen(self, listener: PageInput) -> None:
        def on_click(event: dom.Event) -> None:
            # A stray tap beside a dialog must not throw away what is typed or shown once.
            beside = event.target.id == "dialog" and not dom.find("#dialog :is(input, textarea)")
            if beside or event.target.closest("#dialog a"):
                listener.dismiss_dialog()
            elif control := event.target.closest("[data-action]"):
                listener.press(control.dataset.action, control.getAttribute("value") or "")

        def on_submit(event: dom.Event) -> None:
            event.preventDefault()
            listener.submit(event.target.dataset.submit, dom.form_fields(event.target))

        def on_key(event: dom.Event) -> None:
            # An Enter that picks a word in an input method must send no form.
            if event.key == "Enter" and (event.isComposing or event.keyCode == _INPUT_METHOD_KEY):
                event.preventDefault()

        def on_dialog_closed(event: dom.Event) -> None:
            # The event comes late. If the page closed the dialog, another may be on its way.
            if self._shows_dialog and not event.target.open:
                listener.dismiss_dialog()

        dom.listen(js.document, "click", on_click)
        dom.listen(js.document, "submit", on_submit)
        dom.listen(js.document, "keydown", on_key)
        dom.listen(dom.by_id("dialog"), "close", on_dialog_closed)

    def on_paste(self, handler: Callable[[str], None]) -> None:
        """For text that is pasted outside any field."""

        def pasted(event: dom.Event) -> None:
            if not event.target.closest("input, textarea"):
                handler(event.clipboardData.getData("text"))

        dom.listen(js.document, "paste", pasted)

    def after_paint(self, action: Callable[[], None]) -> None:
        dom.after_paint(action)

    def mount_screen(self, classes: str, markup: str) -> None:
        main = dom.by_id("screen")
        main.className, main.hidden, main.innerHTML = classes, False, markup
        dom.root.classList.toggle("without-board", not main.classList.contains("with-board"))
        if place := dom.find("#board"):
            place.replaceWith(self._board)
        self.scroll_to_top()
        for listener in self.on_new_screen:
            listener()

    def focus_screen(self) -> None:
        """A new screen is read from its start, as a new page would be."""
        if dom.root.hasAttribute("data-started"):
            dom.by_id("screen").focus(preventScroll=True)

    def draw(self, region: str, markup: str) -> None:
        """The region scrolls to its `aria-current` item."""
        element = dom.by_id(region)
        self._morph(element, markup)
        if current := element.querySelector(":scope > [aria-current]"):
            element.scrollTop = current.offsetTop - element.clientHeight / 2

    def show_dialog(self, is_open: bool) -> None:
        dialog, self._shows_dialog = dom.by_id("dialog"), is_open
        if is_open != dialog.open:
            dialog.showModal() if is_open else dialog.close()

    def show_quest_toast(self, markup: str) -> None:
        self._toast.innerHTML = markup

    def scroll_to_top(self) -> None:
        self.scroll_to(0)

    def scroll_to(self, position: float) -> None:
        js.scrollTo(0, position)

    @property
    def scroll_position(self) -> float:
        return float(js.scrollY)

    def show_first_line(self, region: str) -> None:
        if line := dom.by_id(region).firstElementChild:
            line.scrollIntoView(block="nearest")

    def field_text(self, field: str) -> str:
        return str(box.value) if (box := dom.by_id(field)) else ""

    def set_field_text(self, field: str, text: str) -> None:
        if box := dom.by_id(field):
            box.value = text

    def copy_field(self, field: str) -> bool:
        # `navigator.clipboard` is missing on plain HTTP and in many messengers' own browsers.
        dom.by_id(field).select()
        return bool(js.document.execCommand("copy"))

    def set_busy(self, is_busy: bool) -> None:
        dom.root.toggleAttribute("data-busy", is_busy)

    def set_title(self, title: str) -> None:
        js.document.title = title

    def set_language(self, code: str, direction: str) -> None:
        dom.root.lang, dom.root.dir = code, direction

    def set_theme(self, theme: str, motion: str) -> None:
        dom.root.dataset.theme, dom.root.dataset.motion = theme, motion
        colour = js.getComputedStyle(js.document.body).backgroundColor
        js.document.querySelector("meta[name=theme-color]").content = colour

    def set_look(self, board: str, stones: str) -> None:
        dom.root.dataset.board, dom.root.dataset.stones = board, stones

    def warn_before_leaving(self, warns: bool) -> None:
        (js.addEventListener if warns else js.removeEventListener)("beforeunload", self._warn)
