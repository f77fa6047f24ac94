"""The board on the page: updated point by point, and played by finger, mouse or keys."""

from collections.abc import Callable

import js

from engine.rules import Board, Point, Side
from web.py.board import views
from web.py.board.narrator import Narrator
from web.py.board.picture import Picture
from web.py.board.viewport import Gesture, Place, Viewport
from web.py.browser import dom
from web.py.language import _
from web.py.shell.settings import Settings

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
_MIDDLE = (0.5, 0.5)
_CLICK_FOLLOWS_MS = 700


class BoardWidget:
    def __init__(
        self,
        choose: Callable[[Point], None],
        changed: Callable[[], None],
        settings: Callable[[], Settings],
        shield: Callable[[dom.Event], None],
    ) -> None:
        """`shield` keeps a second tap off the place of this one."""
        self._shield = shield
        self._choose, self._changed, self._settings = choose, changed, settings
        self.element = js.document.createElement("div")
        self.element.id = "board"
        self.preview: Point | None = None
        self._picture = Picture(Board())
        self._cursor: Point | None = None
        self._marks: dict[str, Point | None] = {}
        self._strokes = ""
        self._narrator = Narrator()
        self._view = Viewport()
        self._gesture = Gesture()
        self._touch = False
        self._lifted_at = 0.0
        self._lay_sheet(self._picture.board.size)

        dom.listen(self.element, "pointerdown", self._on_down)
        dom.listen(self.element, "click", self._on_click)
        dom.listen(self.element, "wheel", self._on_wheel)
        dom.listen(js.window, "pointermove", self._on_move)
        for event in ("pointerup", "pointercancel"):
            dom.listen(js.window, event, self._on_up)

    @property
    def is_zoomed(self) -> bool:
        return self._view.zoom > 1

    def _lay_sheet(self, size: int) -> None:
        self.element.innerHTML = str(views.sheet(size))
        self._sheet = self.element.firstElementChild
        self._grid = self._sheet.querySelector(".points")
        self._picture = Picture(Board(size))
        self._marks, self._strokes = {}, ""
        self._cursor = self.preview = None
        self._view = Viewport()

    def _at(self, point: Point) -> dom.Element:
        return self._grid.querySelector(f"#point-{point}")

    def show(self, picture: Picture) -> None:
        board = picture.board
        if board.size != self._picture.board.size:
            self._lay_sheet(board.size)
        before, self._picture = self._picture, picture
        changed = (before.board.x ^ board.x) | (before.board.o ^ board.o)
        for point in changed:
            self._draw_stone(point, board.stone(point))
        self._narrator.follow(picture)
        if changed or not picture.placing:
            self.preview = None
        for now, earlier in ((picture.last, before.last), (picture.hint, before.hint)):
            if now and now != earlier and self.is_zoomed:
                self._set_view(self._view.showing(self._place(now)))

        self._mark("data-last", picture.last)
        self._mark("data-pending", picture.pending)
        self._mark("data-hint", picture.hint)
        self._mark("data-preview", self.preview)
        self._mark("data-cursor", self._cursor)
        self._sheet.dataset.turn = (picture.placing or board.turn).value
        self._sheet.toggleAttribute("data-placing", bool(picture.placing))
        self._grid.ariaLabel = _("Board")
        strokes = str(views.strokes(picture.strokes, board.size))
        if picture.badges:
            strokes += str(views.badges(picture.badges, board.size))
        if self.preview:
            strokes += str(views.crosshair(self.preview, board.size))
        if strokes != self._strokes:
            self._sheet.querySelector(".strokes").innerHTML = self._strokes = strokes

    def _draw_stone(self, point: Point, side: Side | None) -> None:
        element = self._at(point)
        element.setAttribute("aria-label", f"{point} {side.name}" if side else str(point))
        if side:
            element.setAttribute("data-stone", side.value)
        else:
            element.removeAttribute("data-stone")

    def _mark(self, attribute: str, point: Point | None) -> None:
        before = self._marks.get(attribute)
        if before != point:
            self._marks[attribute] = point
            if before:
                self._at(before).removeAttribute(attribute)
            if point:
                self._at(point).setAttribute(attribute, "")

    def _on_up(self, event: dom.Event) -> None:
        # Chromium sends no click for a tap that soon follows a pan, so a tap is taken here.
        if self._gesture.is_active:
            self._gesture.up(event.pointerId)
            self._lifted_at = event.timeStamp
            if self._gesture.is_tap and event.type == "pointerup":
                self._tap(event)

    def _on_click(self, event: dom.Event) -> None:
        """For screen readers and scripts, whose clicks come with no pointer."""
        if not event.isTrusted or event.timeStamp - self._lifted_at > _CLICK_FOLLOWS_MS:
            self._tap(event)

    def _tap(self, event: dom.Event) -> None:
        if not (name := event.target.getAttribute("data-point")):
            return
        pixels = event.target.getBoundingClientRect().width
        twice = self._settings().needs_second_tap(touch=self._touch, point_pixels=pixels)
        could_place = self._picture.placing
        self._aim(Point.parse(name), twice=twice)
        # The tap only came back to the game, as from looking back. Its double must not play.
        if self._picture.placing and not could_place and event.isTrusted:
            self._shield(event)

    def _aim(self, point: Point, *, twice: bool) -> None:
        picture = self._picture
        places = picture.placing and picture.board.is_empty(point)
        if places and (twice or picture.must_confirm) and point != self.preview:
            self.preview = point
            self._changed()
        else:
            self._pick(point)

    def confirm(self) -> None:
        if self.preview:
            self._pick(self.preview)

    def _pick(self, point: Point) -> None:
        self.preview = None
        self._cursor = self._cursor and point
        self._choose(point)
        self._changed()

    def press(self, event: dom.Event) -> None:
        """Arrow keys move the cursor from anywhere but the chat. Enter and Space play there."""
        board = self._picture.board
        cursor = self._cursor or self._picture.last or board.centre
        plays = event.key in ("Enter", " ") and event.target == self._grid
        if plays and self._cursor:
            if not event.repeat:
                self._aim(cursor, twice=False)
        elif plays or (event.key in _ARROWS and not event.target.closest("[role=log]")):
            # The first key only shows the cursor.
            target = cursor.step(_ARROWS[event.key]) if self._cursor else cursor
            self._cursor = target if target in board else cursor
            self._grid.focus()
            self._grid.setAttribute("aria-activedescendant", f"point-{self._cursor}")
            self._set_view(self._view.showing(self._place(self._cursor)))
            self._mark("data-cursor", self._cursor)
        else:
            return
        event.preventDefault()

    def reset_zoom(self) -> None:
        """Show the whole board, as another screen or another game must."""
        self._set_view(Viewport())

    def toggle_zoom(self) -> None:
        picture = self._picture
        focus = self._place(self.preview or picture.hint or picture.last or picture.board.centre)
        self._set_view(Viewport() if self.is_zoomed else Viewport().moved(focus, _MIDDLE, 2))

    def _place(self, point: Point) -> Place:
        size = self._picture.board.size
        return (point.col + 0.5) / size, 1 - (point.row + 0.5) / size

    def _pointer(self, event: dom.Event) -> Place:
        box = self.element.getBoundingClientRect()
        return (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height

    def _on_down(self, event: dom.Event) -> None:
        self._touch = event.pointerType == "touch"
        if not event.button:
            self._gesture.down(event.pointerId, self._pointer(event), first=event.isPrimary)

    def _on_move(self, event: dom.Event) -> None:
        if self._gesture.is_active:
            self._set_view(self._gesture.move(event.pointerId, self._pointer(event), self._view))

    def _on_wheel(self, event: dom.Event) -> None:
        # A pinch on a touchpad arrives as the wheel with Ctrl held.
        if event.ctrlKey:
            event.preventDefault()
            place, turn = self._pointer(event), min(max(event.deltaY, -30), 30)
            self._set_view(self._view.moved(place, place, 0.99**turn))

    def _set_view(self, view: Viewport) -> None:
        was_zoomed, self._view = self.is_zoomed, view
        shift = f"translate({view.left:.3%}, {view.top:.3%})"
        self._sheet.style.transform = f"{shift} scale({view.zoom:.4f})" if self.is_zoomed else ""
        if was_zoomed != self.is_zoomed:
            self._changed()
