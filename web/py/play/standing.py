"""How the player stands: their tally, their lessons, and what this device has taught them."""

from collections.abc import Callable

from puzzles.lessons.library import LESSONS
from web.py.play import learner
from web.py.play.learner import Learner
from web.py.play.local_game import LocalGame
from web.py.play.records import Tally, results_of
from web.py.progress.tabs import practice_store
from web.py.shell.app import App
from web.py.shell.events import GamePlayed
from web.py.storage.saved import Saved


class Standing:
    def __init__(self, app: App) -> None:
        self._app, self._practice = app, app.shared(practice_store)
        self._learner = Saved(app.storage, learner.KEY, Learner)

    @property
    def tally(self) -> Tally:
        return Tally.of(self._practice.progress())

    @property
    def lessons_done(self) -> frozenset[str]:
        solved = self._practice.progress().lessons
        return frozenset(
            name
            for name in solved.keys() & LESSONS.keys()
            if len(solved[name]) >= len(LESSONS[name].exercises)
        )

    @property
    def learner(self) -> Learner:
        return self._learner.load()

    def learn(self, how: Callable[[Learner], Learner]) -> Learner:
        """Starts from what is stored, since another tab may have changed it."""
        stored = self._learner.load()
        if (changed := how(stored)) != stored:
            self._learner.save(changed)
        return changed

    def count(self, finished: LocalGame) -> None:
        """For a game's first result."""
        assert finished.outcome
        if results := results_of(finished):
            self._practice.count(results)
            self.learn(lambda stored: stored.after(finished))
        terms = finished.level, finished.side, finished.helped
        opening = finished.opening, finished.opening_stones
        self._app.publish(GamePlayed(finished.game, finished.outcome, *terms, *opening))
