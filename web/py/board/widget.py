"""The board on the page: updated point by point, and played by finger, mouse or keys."""

from collections.abc import Callable

from engine.rules import Board, Point, Side
from web.py.board import views
from web.py.board.actions import PLACE, ZOOM
from web.py.board.camera import Camera
from web.py.board.frame import Frame
from web.py.board.narrator import Narrator
from web.py.board.picture import Picture
from web.py.browser.board_interface import Place
from web.py.browser.interface import Browser
from web.py.i18n.language import _

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


class BoardWidget:
    def __init__(
        self,
        browser: Browser,
        choose: Callable[[Point], None],
        changed: Callable[[], None],
        needs_second_tap: Callable[[bool, float], bool],
    ) -> None:
        """`needs_second_tap` is told whether a finger tapped, and a point's width in pixels."""
        self._surface = browser.board
        self._choose, self._changed, self._needs_second_tap = choose, changed, needs_second_tap
        self.preview: Point | None = None
        self.on_right_drag: Callable[[Point, Point], None] | None = None
        """Told where the right button went down and came up. Without it, that opens a menu."""
        self._picture = Picture(Board())
        self._cursor: Point | None = None
        self._marks: dict[str, Point | None] = {}
        self._strokes = ""
        self._narrator = Narrator(browser)
        self._camera = Camera(self._surface, changed)
        self._lay_sheet(self._picture.board.size)
        self._surface.listen(self)

    @property
    def is_zoomed(self) -> bool:
        return self._camera.is_zoomed

    def _lay_sheet(self, size: int) -> None:
        self._surface.lay_sheet(str(views.sheet(size)))
        self._picture = Picture(Board(size))
        self._marks, self._strokes = {}, ""
        self._cursor = self.preview = None
        self._camera.start(Frame.whole(size))

    def show(self, picture: Picture) -> None:
        board = picture.board
        if board.size != self._picture.board.size:
            self._lay_sheet(board.size)
        before, self._picture = self._picture, picture
        changed = (before.board.x ^ board.x) | (before.board.o ^ board.o)
        for point in changed:
            self._draw_stone(str(point), board.stone(point))
        self._narrator.follow(picture)
        if picture.overlay != before.overlay:
            self._surface.draw_overlay(picture.overlay)
        if changed or not picture.placing:
            self.preview = None
        if (picture.moves, picture.pending) != (before.moves, before.pending):
            self._draw_numbers(before.numbers, picture.numbers)
        self._follow(before, picture)
        self._mark("data-last", picture.last)
        self._mark("data-pending", picture.pending)
        self._mark("data-hint", picture.hint)
        self._mark("data-preview", self.preview)
        self._mark("data-cursor", self._cursor)
        turn = picture.placing or board.turn
        self._surface.set_turn(turn.value, placing=bool(picture.placing), label=_("Board"))
        self._surface.set_zoom_control(_("Zoom"), zoomed=self.is_zoomed)
        strokes = str(views.strokes(picture.strokes, board.size))
        if picture.badges:
            strokes += str(views.badges(picture.badges, board.size))
        if self.preview:
            strokes += str(views.crosshair(self.preview, board.size))
        if strokes != self._strokes:
            self._strokes = strokes
            self._surface.draw_strokes(strokes)

    def _follow(self, before: Picture, picture: Picture) -> None:
        if picture.frame != before.frame:
            self.reset_zoom()
        news = [
            now
            for now, earlier in (
                (picture.pending or picture.last, before.pending or before.last),
                (picture.hint, before.hint),
            )
            if now and now != earlier
        ]
        self._camera.follow(news, keeping=picture.points if picture.frame else [])

    def _draw_numbers(self, before: dict[Point, int], numbers: dict[Point, int]) -> None:
        for point in before.keys() - numbers.keys():
            self._surface.set_attribute(str(point), "data-number", None)
        for point, number in numbers.items() - before.items():
            self._surface.set_attribute(str(point), "data-number", str(number))

    def _draw_stone(self, point: str, side: Side | None) -> None:
        self._surface.set_attribute(point, "aria-label", f"{point} {side.name}" if side else point)
        self._surface.set_attribute(point, "data-stone", side.value if side else None)

    def _mark(self, attribute: str, point: Point | None) -> None:
        before = self._marks.get(attribute)
        if before != point:
            self._marks[attribute] = point
            if before:
                self._surface.set_attribute(str(before), attribute, None)
            if point:
                self._surface.set_attribute(str(point), attribute, "")

    @property
    def is_touched(self) -> bool:
        return self._camera.is_held

    def pointer_down(self, pointer: int, place: Place, *, first: bool) -> None:
        self._camera.hold(pointer, place, first=first)

    def pointer_move(self, pointer: int, place: Place) -> None:
        self._camera.drag(pointer, place)

    def pointer_up(self, pointer: int) -> bool:
        """Whether it was a tap."""
        return self._camera.release(pointer)

    @property
    def takes_right_button(self) -> bool:
        return self.on_right_drag is not None

    def right_drag(self, start: str, end: str) -> None:
        if self.on_right_drag:
            self.on_right_drag(Point.parse(start), Point.parse(end))
            self._changed()

    def pinch(self, place: Place, factor: float) -> None:
        self._camera.magnify(place, factor)

    def tap(self, point: str, *, touch: bool, point_pixels: float) -> bool:
        """Whether it only came back to the game, as from looking back. Its double must not play."""
        could_place = self._picture.placing
        self._aim(Point.parse(point), twice=self._needs_second_tap(touch, point_pixels))
        return bool(self._picture.placing and not could_place)

    def key(self, key: str, *, on_board: bool, is_held: bool) -> bool:
        """Arrow keys move the cursor, and Enter and Space play there. Was it one of these?"""
        board = self._picture.board
        cursor = self._cursor or self._picture.last or board.centre
        plays = key in ("Enter", " ") and on_board
        if plays and self._cursor:
            if not is_held:
                self._aim(cursor, twice=False)
        elif plays or key in _ARROWS:
            # The first key only shows the cursor.
            target = cursor.step(_ARROWS[key]) if self._cursor else cursor
            self._cursor = target if target in board else cursor
            self._surface.focus(str(self._cursor))
            self._camera.follow([self._cursor], keeping=[self._cursor])
            self._mark("data-cursor", self._cursor)
        return plays or key in _ARROWS

    def _aim(self, point: Point, *, twice: bool) -> None:
        picture = self._picture
        places = picture.placing and picture.board.is_empty(point)
        if places and (twice or picture.must_confirm) and point != self.preview:
            self.preview = point
            self._changed()
        else:
            self._pick(point)

    @PLACE.handler
    def do_place(self) -> None:
        if self.preview:
            self._pick(self.preview)

    def _pick(self, point: Point) -> None:
        self.preview = None
        self._cursor = self._cursor and point
        self._choose(point)
        self._changed()

    def reset_zoom(self) -> None:
        """Show the picture's frame, or else the whole board, as another screen or game must."""
        self._camera.start(self._picture.frame or Frame.whole(self._picture.board.size))

    @ZOOM.handler
    def do_zoom(self) -> None:
        picture = self._picture
        self._camera.toggle(self.preview or picture.hint or picture.last or picture.board.centre)
