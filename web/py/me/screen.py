"""The screen at `#/me`. All that it shows is on the device, so it needs no network."""

from itertools import islice

from web.py.history.store import GameHistory
from web.py.me.views import MeState, me_view
from web.py.mistakes.finder import MistakeFinder
from web.py.mistakes.store import MistakeStore
from web.py.online.session import Session
from web.py.play.records import Tally
from web.py.progress.tabs import practice_store
from web.py.quests.screen import QuestsScreen
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.today.agenda import agenda_of
from web.py.ui.layout import Parts

_LATEST_GAMES = 3


class MeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._practice, self._history = app.shared(practice_store), app.shared(GameHistory)
        self._quests = app.shared(QuestsScreen).quest_store
        self._mistakes, self._finder = app.shared(MistakeStore), app.shared(MistakeFinder)

    def enter(self, argument: str) -> None:
        self.refresh()

    def refresh(self) -> None:
        self.start_work(self._finder.run())

    def parts(self) -> Parts:
        practice, progress = self._practice.progress(), self._quests.progress()
        owner, scores = self._practice.player_stores.owner, Tally.of(practice).levels
        me = self.app.shared(Session).me if self.app.has_server else None
        state = MeState(
            status=self.app.navigation.status() if self.app.has_server else None,
            person=me.person if me else None,
            is_guest=bool(owner and owner.guest),
            progress=progress,
            agenda=agenda_of(practice, progress, self._quests.today()),
            best_beaten=max((level for level in scores if scores[level].wins), default=None),
            mistakes=self._mistakes.overview(),
            search=self._finder.search,
            games=self._history.count(),
            latest=list(islice(self._history.games.newest_first(), _LATEST_GAMES)),
        )
        return {"page": me_view(state)}
