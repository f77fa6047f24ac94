"""Keeps the second tap of a double tap off whatever the first one put in its place.

A press leaves an invisible element under the finger until its result has been in view for a moment.
Taps elsewhere work at once, and a script that waits for its target to be uncovered needs no change.
A doubled or held key has no place to cover, so its click is dropped.
"""

import asyncio
from collections.abc import Callable

import js

from web.py.browser import dom

# Phones take two taps for a double tap if they are up to about 300 ms apart.
_SECONDS = 0.4
_CONTROLS = "button, a, label, summary, [data-action]"


def _control(target: dom.Element) -> dom.Element | None:
    # A double tap in a field selects a word, though the field is inside a label.
    if target.matches("input, textarea"):
        return None
    # A tap on the dialog itself is one beside it, which closes it.
    return target if target.matches("dialog") else target.closest(_CONTROLS) or None


class DomTapShield:
    def __init__(self) -> None:
        self._element = js.document.createElement("span")
        self._element.id = "shield"
        self._is_up = False
        self._place: tuple[float, float] | None = None
        self._repeating: str | None = None
        # Where the press left the focus. A key anywhere else is meant.
        self._focused: dom.Element = None
        self._work: asyncio.Task[None] | None = None
        self._countdown: asyncio.Task[None] | None = None
        self._drops_click = False
        self._began_on_board = False

    def start(self, render: Callable[[], None], repeatable: Callable[[], list[str]]) -> None:
        self._render, self._repeatable = render, repeatable
        dom.listen(js.document, "pointerdown", self._on_pointer, capture=True)
        dom.listen(js.document, "keydown", self._on_key, capture=True)
        dom.listen(js.document, "click", self._on_click, capture=True)
        # Or a tap on it would take the focus, and select the text beneath.
        dom.listen(self._element, "mousedown", lambda event: event.preventDefault())

    def cover(self, event: dom.Event) -> None:
        """Cover the place of this tap."""
        self._raise((event.clientX, event.clientY), None)

    def wait_for(self, work: asyncio.Task[None]) -> None:
        """The press has started `work`, so its result is still to come."""
        if self._is_up:
            self._stop_countdown()
            self._work = work

    def drawn(self, *, new_screen: bool) -> None:
        if not self._is_up:
            return
        if self._repeating and self._place:
            beneath = js.document.elementFromPoint(*self._place)
            if not (beneath and beneath.closest(self._repeating)):
                self._repeating = None
        self._show()
        if new_screen:
            self._stop_countdown()
        if not self._countdown and (not self._work or self._work.done()):
            self._countdown = asyncio.create_task(self._count_down())

    def _repeating_kind(self, element: dom.Element) -> str | None:
        return next((kind for kind in self._repeatable() if element.closest(kind)), None)

    def _raise(self, place: tuple[float, float] | None, repeating: str | None) -> None:
        self._lower()
        self._is_up, self._place, self._repeating = True, place, repeating
        # At once, since the second tap may already be waiting behind this one.
        self._show()
        self._render()

    def _show(self) -> None:
        self._focused = js.document.activeElement
        if self._place and not self._repeating:
            style = self._element.style
            style.left, style.top = (f"{pixels}px" for pixels in self._place)
            # All that is outside an open dialog is inert, and lets taps through.
            parent = dom.find("dialog[open]") or js.document.body
            if self._element.parentNode != parent:
                parent.append(self._element)

    async def _count_down(self) -> None:
        await asyncio.sleep(_SECONDS)
        # Taps that were made while Python was busy are delivered before the next frame.
        await dom.painted()
        self._lower()

    def _stop_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
            self._countdown = None

    def _lower(self) -> None:
        if self._is_up:
            self._stop_countdown()
            self._is_up, self._work = False, None
            self._element.remove()

    def _on_pointer(self, event: dom.Event) -> None:
        # Decided now, since the shield may be gone by the time that the finger lifts.
        self._drops_click = event.target == self._element
        self._began_on_board = bool(event.target.closest("#board"))
        if not self._drops_click:
            self._lower()

    def _on_key(self, event: dom.Event) -> None:
        self._began_on_board = False
        if event.key not in ("Enter", " ") or not _control(event.target):
            self._drops_click = False
            self._lower()
        # Space clicks only once, when it is let go.
        elif event.key == "Enter" or not event.repeat:
            is_doubled = self._is_up and not self._place and event.target == self._focused
            is_again = event.repeat or is_doubled
            kind = self._repeating_kind(event.target)
            self._drops_click = is_again and not (kind and kind == self._repeating)

    def _on_click(self, event: dom.Event) -> None:
        if not event.isTrusted:
            return
        target = event.target
        # The board acts when the finger lifts, and the click that follows may find something new.
        is_ghost = self._began_on_board and not target.closest("#board")
        drops = self._drops_click or is_ghost or target == self._element
        self._drops_click = self._began_on_board = False
        if drops:
            event.preventDefault()
            event.stopPropagation()
        elif control := _control(target):
            # A click that a key made has no count.
            place = (event.clientX, event.clientY) if event.detail else None
            self._raise(place, self._repeating_kind(control))
