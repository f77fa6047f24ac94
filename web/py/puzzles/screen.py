"""The screen at `#/puzzles`: its front page, and each way into the shipped puzzles."""

import asyncio
from collections.abc import Sequence
from datetime import date
from random import Random

import htpy as h

from backend.wire.practice import Difficulty
from puzzles.collection import Collection
from puzzles.puzzle import Puzzle, Theme
from web.py.board.lesson_links import puzzle_lesson_link
from web.py.i18n.formats import day_text
from web.py.i18n.language import _
from web.py.online.words import change_tag
from web.py.puzzles import daily, hub
from web.py.puzzles.actions import DIFFICULTY, NEXT, SHARE_DAY
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.sharing import share_result
from web.py.puzzles.solving import SolvingScreen
from web.py.puzzles.source import PuzzleSource
from web.py.puzzles.training import next_puzzle
from web.py.puzzles.words import streak_text, theme_name
from web.py.shell.app import App
from web.py.ui.controls import button, link_button
from web.py.ui.layout import Parts

_WITH_BOARD = ("daily", "train", "theme", "retry", "id")
# So that a page that is left open turns to the new day.
_REDRAW_SECONDS = 30


class PuzzlesScreen(SolvingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._source = app.shared(PuzzleSource)
        self._collection: Collection | None = None
        self._rng = Random()
        self._mode = self._detail = ""
        self._day: date | None = None
        self._on_time = False
        self._rating_before = 0
        self._marks_kept = 0

    def enter(self, argument: str) -> None:
        self._mode, _slash, self._detail = argument.partition("/")
        self.attempt, self._collection = None, self._source.at_hand(self._wanted())
        if not self._mode:
            self.puzzle_store.store.share(True)
        self.start_work(self._open())

    async def _open(self) -> None:
        self._collection = await self._source.load(self._wanted())
        if self._mode in ("train", "theme"):
            self._source.fetch_the_rest()
        if self._mode in _WITH_BOARD:
            self._set_puzzle(self._collection)
            return
        while True:
            self.app.render()
            await asyncio.sleep(_REDRAW_SECONDS)

    def _wanted(self) -> Sequence[str]:
        """The ids of the puzzles that the address cannot do without."""
        if self._mode in ("retry", "id"):
            return [self._detail]
        return self.puzzle_store.progress.failed if self._mode == "failed" else ()

    @property
    def _theme(self) -> Theme | None:
        return next((t for t in Theme if (self._mode, self._detail) == ("theme", t.value)), None)

    def _set_puzzle(self, collection: Collection) -> None:
        today, progress = date.today(), self.puzzle_store.progress
        self._day = daily.open_day(self._detail, today) if self._mode == "daily" else None
        # One who is a day behind a friend may play ahead, and keeps that day in their streak.
        self._on_time = bool(self._day and self._day >= today)
        puzzle: Puzzle | None = collection.daily(self._day) if self._day else None
        if self._mode in ("retry", "id"):
            puzzle = collection.by_id.get(self._detail)
        elif self._mode == "train" or self._theme:
            puzzle = next_puzzle(collection.puzzles, progress, self._theme, self._rng)
        if puzzle:
            self._rating_before, self._marks_kept = progress.rating, 0
            self.begin(puzzle, daily=self._day if self._on_time else None)

    def on_marked(self, attempt: Attempt) -> None:
        """Right moves are kept only with a mistake or the end, so that leaving adds none."""
        if attempt.marks[-1] is Mark.RIGHT and not attempt.is_solved:
            return
        day, today = self._day, date.today()
        # Today's puzzle is in the list to retry as well, and its solution can be seen there.
        is_todays = self._collection and attempt.puzzle == self._collection.daily(today)
        if not day and is_todays and not attempt.is_solved:
            day = today
        if day:
            marks, self._marks_kept = attempt.marks[self._marks_kept :], len(attempt.marks)
            self.puzzle_store.mark_day(day, marks, solved=attempt.is_solved, on_time=self._on_time)

    def parts(self) -> Parts:
        if self._mode in _WITH_BOARD:
            return super().parts()
        collection, progress, today = self._collection, self.puzzle_store.progress, date.today()
        if not collection:
            return {"page": self.absence()}
        if self._mode == "archive":
            shown = min(daily.open_day(self._detail, today) or today, today)
            return {"page": daily.archive_view(shown, today, progress)}
        if self._mode == "failed":
            return {"page": hub.failed_view(self._failed(collection))}
        online = self.app.has_server
        return {"page": hub.hub_view(collection.daily(today), today, progress, online=online)}

    def _failed(self, collection: Collection) -> list[Puzzle]:
        return list(filter(None, map(collection.by_id.get, self.puzzle_store.progress.failed)))

    def absence(self) -> h.Node:
        if self._collection:
            return [
                h.p(".title")[_("There is no such puzzle.")],
                h.div(".buttons")[link_button(_("Puzzles"), "puzzles")],
            ]
        return self._source.absence()

    def heading(self) -> h.Node:
        if self._day:
            return [_("Daily puzzle"), " · ", day_text(self._day)]
        rating = self.puzzle_store.progress.rating
        return [
            self._theme and f"{theme_name(self._theme)} · ",
            _("Your puzzle rating"),
            f" {rating} ",
            change_tag(rating - self._rating_before or None),
        ]

    def onward(self) -> h.Node:
        if self._day in self.puzzle_store.progress.days:
            return [
                button(_("Share"), SHARE_DAY),
                button(_("More puzzles"), NEXT, primary=True),
            ]
        return button(_("Next puzzle"), NEXT, primary=True)

    def about(self) -> h.Node:
        if not (attempt := self.attempt):
            return None
        if not (attempt.is_solved or attempt.solution):
            if self._day in self.puzzle_store.progress.days:
                return h.div(".buttons")[button(_("Share"), SHARE_DAY)]
            return self._theme and puzzle_lesson_link(attempt.puzzle, self._theme)
        streak = self.puzzle_store.progress.streak(date.today()) if self._day else 0
        facts = [_("Puzzle rating: {rating}").format(rating=attempt.puzzle.rating)]
        return [
            h.p(".detail.muted")[" · ".join(facts + [streak_text(streak)] * bool(streak))],
            hub.theme_links(attempt.puzzle.themes),
            puzzle_lesson_link(attempt.puzzle, self._theme),
        ]

    @NEXT.handler
    def do_next(self) -> None:
        if self._mode == "retry" and self._collection:
            others = [p for p in self._failed(self._collection) if p.id != self._detail]
            self.app.router.go(f"puzzles/retry/{others[0].id}" if others else "puzzles/failed")
        elif self._collection and self._mode in ("train", "theme"):
            self.stop_work()
            self._set_puzzle(self._source.collection or self._collection)
        else:
            self.app.router.go("puzzles/train")

    @DIFFICULTY.handler
    def do_difficulty(self, value: Difficulty) -> None:
        self.puzzle_store.choose(value)

    @SHARE_DAY.handler
    def do_share_day(self) -> None:
        if not (self._day and self.attempt and self._day in self.puzzle_store.progress.days):
            return
        text = daily.share_text(
            self._day, self.attempt.puzzle, self.puzzle_store.progress, self.app.site.name
        )
        share_result(self.app, text, f"puzzles/daily/{self._day}")
