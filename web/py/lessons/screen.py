"""The list of lessons at `#/learn`, and a lesson at `#/learn/ID` or `#/learn/ID/PAGE`."""

import asyncio

from backend.wire.practice import Practice
from engine.rules import Point, Side
from puzzles.lessons.library import LESSONS
from web.py.board.actions import HINT, RETRY
from web.py.board.picture import Picture
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.lessons.actions import TAKE_SIDE, TURN_TO
from web.py.lessons.index_views import index_parts
from web.py.lessons.page import LessonPage
from web.py.lessons.page_views import page_parts
from web.py.lessons.progress import LessonProgress
from web.py.progress.tabs import practice_store
from web.py.shell.app import App
from web.py.shell.events import LessonDone
from web.py.shell.screen import Screen
from web.py.ui.layout import Parts

# Long enough for a beginner to follow each stone.
_MOVE_SECONDS = 0.6


class LearnScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._practice = app.shared(practice_store)
        self._page: LessonPage | None = None

    @property
    def _progress(self) -> LessonProgress:
        return LessonProgress(self._practice.progress().lessons)

    def enter(self, argument: str) -> None:
        self._page = None
        name, _slash, page = argument.partition("/")
        if lesson := LESSONS.get(name):
            pages = range(len(lesson.steps) + len(lesson.exercises))
            self._show(LessonPage.open(lesson, {str(n + 1): n for n in pages}.get(page, 0)))
        elif argument:
            self.app.router.show_address("learn")
            self.app.overlays.toast(_("There is no such lesson."))
        else:
            self._practice.share(True)

    def parts(self) -> Parts:
        if self._page:
            return page_parts(self._page, self._progress, self.app.board.preview)
        return index_parts(self._progress)

    def picture(self) -> Picture | None:
        return self._page.picture if self._page else None

    def _show(self, page: LessonPage) -> None:
        self.stop_work()
        self._page, self.app.board.preview = page, None
        if page.is_moving:
            self.start_work(self._replay(page))

    async def _replay(self, page: LessonPage) -> None:
        while page.is_moving:
            await asyncio.sleep(_MOVE_SECONDS)
            self._page = page = page.advanced()
            self._sound(page)
            self.app.render()

    def _sound(self, page: LessonPage) -> None:
        if page.is_solved and not page.is_moving:
            self.app.preferences.play_sound(Sound.WIN)
        else:
            self.app.preferences.play_sound(Sound.O if page.game.turn is Side.X else Sound.X)

    def choose(self, point: Point) -> None:
        page = self._page
        if page and page.is_wrong and not page.is_moving:
            self._show(page.retried())
        elif page and page.wants_move and page.game.board.is_empty(point):
            self._show(page := page.played(point))
            self._sound(page)
            if page.is_solved:
                self._record(page)

    def _record(self, page: LessonPage) -> None:
        before = self._progress
        self._practice.record(Practice({page.lesson.id: frozenset({page.index})}))
        if before.is_finished_by(page.lesson, page.index):
            self.app.publish(LessonDone(page.lesson.id))

    @TURN_TO.handler
    def do_turn_to(self, number: int) -> None:
        if page := self._page:
            self._show(LessonPage.open(page.lesson, number, replay=number > page.number))
            self.app.router.show_address(f"learn/{page.lesson.id}/{number + 1}")
            self.app.board.reset_zoom()

    @TAKE_SIDE.handler
    def do_take_side(self, side: Side) -> None:
        if (page := self._page) and page.is_about_sides and not page.ruling:
            self._show(page := page.took(side))
            if page.is_solved:
                self._record(page)

    @RETRY.handler
    def do_retry(self) -> None:
        if self._page and self._page.is_wrong:
            self._show(self._page.retried())

    @HINT.handler
    def do_hint(self) -> None:
        if (page := self._page) and (page.wants_move or page.is_wrong) and not page.is_about_sides:
            self._show(page.hinted())
