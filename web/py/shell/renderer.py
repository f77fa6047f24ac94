"""Keeps the page in step with the state of the screen and of the overlays."""

import htpy as h

from web.py.board.widget import BoardWidget
from web.py.browser.interface import Browser
from web.py.shell import views
from web.py.shell.navigation import Navigation
from web.py.shell.overlays import Overlays
from web.py.shell.router import Router
from web.py.shell.tasks import Tasks
from web.py.ui.layout import Parts


class Renderer:
    def __init__(
        self,
        browser: Browser,
        router: Router,
        navigation: Navigation,
        overlays: Overlays,
        tasks: Tasks,
        board: BoardWidget,
    ) -> None:
        self._document, self._shield = browser.document, browser.shield
        self._router, self._navigation = router, navigation
        self._overlays, self._tasks, self._board = overlays, tasks, board
        self._drawn: dict[str, str] = {}
        self._regions: set[str] = set()
        self._draw_is_due = False

    def mount_screen(self) -> None:
        """Give the screen that has just been entered, or has changed its layout, empty regions."""
        self._board.preview = None
        self._board.reset_zoom()
        parts = dict.fromkeys(self._router.screen.parts())
        classes = views.screen_classes(self._router.name, parts)
        self._document.mount_screen(classes, str(h.fragment[views.regions(parts)]))
        self._regions = set(parts)
        self._drawn.clear()
        self.render()

    def render(self) -> None:
        """Show the board now, and the rest just after, so that a stone never waits for text."""
        if picture := self._router.screen.picture():
            self._board.show(picture)
        if not self._draw_is_due:
            self._draw_is_due = True
            self._document.after_paint(self.draw)

    def draw(self) -> None:
        self._draw_is_due = False
        is_new_screen = not self._drawn
        parts = self._router.screen.parts()
        if not parts.keys() <= self._regions:
            self.mount_screen()
            return
        parts.pop("board", None)
        parts["header"] = self._navigation.header(self._router.name)
        self._router.places.before_draw()
        self.draw_parts(parts | self._overlays.parts())
        self._document.set_busy(self._tasks.is_busy)
        self._document.show_dialog(self._overlays.has_dialog)
        if is_new_screen:
            self._document.focus_screen()
        self._router.places.after_draw()
        self._shield.drawn(new_screen=is_new_screen)

    def draw_parts(self, parts: Parts) -> None:
        """Draw just these regions, now."""
        for name, content in parts.items():
            markup = str(h.fragment[content])
            if self._drawn.get(name) != markup:
                self._drawn[name] = markup
                self._document.draw(name, markup)
