"""The list at `#/mistakes`, and one mistake as a puzzle at `#/mistakes/KEY`."""

from dataclasses import replace

import htpy as h

from engine.rules import Point
from puzzles.lessons.library import LESSONS
from web.py.board.picture import Badge, Picture
from web.py.history.store import GameHistory
from web.py.i18n.language import _
from web.py.mistakes import views
from web.py.mistakes.finder import MistakeFinder
from web.py.mistakes.records import OwnPuzzle
from web.py.mistakes.store import MistakeStore
from web.py.online.home_feed import HomeFeed
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.solving import SolvingScreen
from web.py.puzzles.store import PuzzleStore
from web.py.shell.app import App
from web.py.ui.controls import link_button, stone
from web.py.ui.layout import Parts


class _Tries(PuzzleStore):
    """Gives a try to the schedule, and nothing to the puzzle rating or the server's tries."""

    def __init__(self, mistakes: MistakeStore) -> None:
        super().__init__(mistakes.practice)
        self._mistakes = mistakes

    def note(self, attempt: Attempt, *, community: bool) -> bool:
        self._mistakes.note_try(attempt.puzzle.id, clean=attempt.is_clean)
        return False


class MistakesScreen(SolvingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store, self._finder = app.shared(MistakeStore), app.shared(MistakeFinder)
        self.puzzle_store = _Tries(self._store)
        self._key = ""
        if app.has_server:
            app.shared(HomeFeed).on_home.append(self._on_home)

    def _on_home(self) -> None:
        """A game in progress may have come to the position on show."""
        if self._key and self.app.router.screen is self:
            self.refresh()

    def enter(self, argument: str) -> None:
        self._key, self.attempt = argument, None
        self.refresh()

    def refresh(self) -> None:
        if not self._key:
            self.start_work(self._finder.run())
        elif not (own := self._own):
            self.stop_work()
            self.attempt = None
        elif not self.attempt:
            self.begin(own.puzzle)

    @property
    def _own(self) -> OwnPuzzle | None:
        return self._store.find(self._key)

    @property
    def _is_over(self) -> bool:
        return bool(self.attempt and (self.attempt.is_solved or self.attempt.solution))

    def parts(self) -> Parts:
        if not self._key:
            store, has_games = self._store, bool(self.app.shared(GameHistory).count())
            search, today = self._finder.search, store.today()
            return {"page": views.mistakes_view(store.overview(), search, today, has_games)}
        parts = super().parts()
        if (attempt := self.attempt) and attempt.puzzle.is_defence and attempt.puzzle.wins[1:]:
            # The usual words say that only one move holds.
            side, task = attempt.puzzle.to_move, views.task_text(attempt.puzzle)
            parts["goal"] = [stone(side), h.div[h.h1[task], h.small[self.heading()]]]
            is_open = attempt == Attempt(attempt.puzzle, marks=attempt.marks)
            if is_open and not self.app.board.preview:
                parts["status"] = views.defence_prompt(side)
        return parts

    def picture(self) -> Picture:
        """Once it is over, the move of the game is marked, if it lies in the part on show."""
        picture = super().picture()
        if self._is_over and (own := self._own):
            played = Point.parse(own.mistake.played)
            if picture.board.is_empty(played) and (not picture.frame or played in picture.frame):
                return replace(picture, badges=(Badge(played, "fault", "?"),))
        return picture

    def heading(self) -> h.Node:
        if not (own := self._own):
            return None
        return views.played_text(own.mistake) if self._is_over else views.source_link(own)

    def onward(self) -> h.Node:
        due = [own for own in self._store.overview().due if own.key != self._key]
        if due:
            return views.practise_link(due[0], _("Next puzzle"))
        return h.a(".button.primary", href="#/mistakes")[_("Finish")]

    def about(self) -> h.Node:
        if not (self._is_over and (own := self._own)):
            return None
        lesson = LESSONS[own.mistake.lesson]
        title = _("Lesson: {title}").format(title=_(lesson.title))
        return [
            h.p(".detail.muted")[views.return_text(own.mistake.schedule, self._store.today())],
            h.a(".lesson-link", href=f"#/learn/{lesson.id}")[title],
            h.p(".detail")[views.source_link(own)],
        ]

    def absence(self) -> h.Node:
        return [
            h.p(".title")[_("There is no such puzzle.")],
            h.div(".buttons")[link_button(_("My mistakes"), "mistakes")],
        ]
