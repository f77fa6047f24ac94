"""The board's element, and the pointer and key events that it gets."""

from collections.abc import Callable, Mapping

import js

from web.py.browser import dom
from web.py.browser.board_interface import BoardInput, Place

_CLICK_FOLLOWS_MS = 700
_RIGHT_BUTTON = 2
# A quick reply must not remove a move that has yet to be read out.
_NARRATIONS_KEPT = 4


class DomBoard:
    def __init__(self, shield: Callable[[dom.Event], None]) -> None:
        """`shield` keeps a second tap off the place of this one."""
        self._shield = shield
        self.element = js.document.createElement("div")
        self.element.id = "board"
        self._touch = self._was_gliding = False
        self._lifted_at = 0.0
        self._right_start: str | None = None

    def listen(self, listener: BoardInput) -> None:
        self._listener = listener
        dom.listen(self.element, "pointerdown", self._on_down)
        dom.listen(self.element, "click", self._on_click)
        dom.listen(self.element, "contextmenu", self._on_menu)
        dom.listen(self.element, "wheel", self._on_wheel)
        dom.listen(js.document, "keydown", self._on_key)
        dom.listen(js.window, "pointermove", self._on_move)
        for event in ("pointerup", "pointercancel"):
            dom.listen(js.window, event, self._on_up)

    def lay_sheet(self, markup: str) -> None:
        self.element.innerHTML = markup
        self._window = self.element.querySelector(".window")
        self._sheet = self.element.querySelector(".sheet")
        self._zoom = self.element.querySelector(".zoom")
        self._zoom.hidden = False
        self._grid = self._sheet.querySelector(".points")

    def set_attribute(self, point: str, name: str, value: str | None) -> None:
        element = self._grid.querySelector(f"#point-{point}")
        if value is None:
            element.removeAttribute(name)
        else:
            element.setAttribute(name, value)

    def set_turn(self, side: str, *, placing: bool, label: str) -> None:
        self._sheet.dataset.turn = side
        self._sheet.toggleAttribute("data-placing", placing)
        self._grid.ariaLabel = label

    def draw_strokes(self, markup: str) -> None:
        self._sheet.querySelector(".strokes").innerHTML = markup

    def draw_overlay(self, markup: str) -> None:
        self._sheet.querySelector(".overlay").innerHTML = markup

    def set_view(self, styles: Mapping[str, str], *, glide: bool) -> None:
        self.element.toggleAttribute("data-glides", glide)
        for selector, style in styles.items():
            self.element.querySelector(selector).style.cssText = style

    def set_zoom_control(self, label: str, *, zoomed: bool) -> None:
        self._zoom.setAttribute("aria-label", label)
        self._zoom.title = label
        self._zoom.setAttribute("aria-pressed", str(zoomed).lower())

    def set_notation(self, *, numbers: str, grid: str) -> None:
        dom.root.dataset.numbers, dom.root.dataset.grid = numbers, grid

    def focus(self, point: str) -> None:
        self._grid.focus()
        self._grid.setAttribute("aria-activedescendant", f"point-{point}")

    def narrate(self, text: str) -> None:
        log, entry = dom.by_id("narration"), js.document.createElement("p")
        entry.textContent = text
        log.append(entry)
        if log.childElementCount > _NARRATIONS_KEPT:
            log.firstElementChild.remove()

    def describe(self, text: str) -> None:
        dom.by_id("position").textContent = text

    def _place(self, event: dom.Event) -> Place:
        box = self._window.getBoundingClientRect()
        return (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height

    def _on_down(self, event: dom.Event) -> None:
        self._touch = event.pointerType == "touch"
        self._was_gliding = bool(self._sheet.getAnimations().length)
        if not event.button:
            self._listener.pointer_down(event.pointerId, self._place(event), first=event.isPrimary)
        elif event.button == _RIGHT_BUTTON:
            self._right_start = event.target.getAttribute("data-point")

    def _on_menu(self, event: dom.Event) -> None:
        if self._listener.takes_right_button:
            event.preventDefault()

    def _on_move(self, event: dom.Event) -> None:
        if self._listener.is_touched:
            self._listener.pointer_move(event.pointerId, self._place(event))

    def _on_up(self, event: dom.Event) -> None:
        start, self._right_start = self._right_start, None
        if start and (end := event.target.getAttribute("data-point")):
            self._listener.right_drag(start, end)
        # Chromium sends no click for a tap that soon follows a pan, so a tap is taken here.
        if self._listener.is_touched:
            self._lifted_at = event.timeStamp
            if self._listener.pointer_up(event.pointerId) and event.type == "pointerup":
                self._tap(event)

    def _on_click(self, event: dom.Event) -> None:
        """For screen readers and scripts, whose clicks come with no pointer."""
        if not event.isTrusted or event.timeStamp - self._lifted_at > _CLICK_FOLLOWS_MS:
            self._tap(event)

    def _tap(self, event: dom.Event) -> None:
        if point := event.target.getAttribute("data-point"):
            # A point that moved as the finger came down is as easy to miss as the smallest.
            pixels = 0 if self._was_gliding else event.target.getBoundingClientRect().width
            came_back = self._listener.tap(point, touch=self._touch, point_pixels=pixels)
            if came_back and event.isTrusted:
                self._shield(event)

    def _on_wheel(self, event: dom.Event) -> None:
        # A pinch on a touchpad arrives as the wheel with Ctrl held.
        if event.ctrlKey:
            event.preventDefault()
            self._listener.pinch(self._place(event), 0.99 ** min(max(event.deltaY, -30), 30))

    def _on_key(self, event: dom.Event) -> None:
        """Keys reach the board from anywhere but a dialog, a field or the chat."""
        busy = event.target.closest("dialog, input, textarea, [role=log]")
        if busy or event.altKey or event.ctrlKey or event.metaKey or not self.element.offsetParent:
            return
        if self._listener.key(event.key, on_board=event.target == self._grid, is_held=event.repeat):
            event.preventDefault()
