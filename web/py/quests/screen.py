"""The screen at `#/quests`, which also listens to what is done on every other."""

import asyncio
from collections.abc import Callable
from time import time

from backend.wire.quests import Look
from web.py.browser.interface import StorageChange
from web.py.play.screen import PlayScreen
from web.py.progress.tabs import practice_store
from web.py.quests import unlocks, views
from web.py.quests.actions import STYLE
from web.py.quests.facts import quest_event_of
from web.py.quests.store import Gain, QuestStore
from web.py.quests.toast import QuestToast
from web.py.shell.app import App
from web.py.shell.events import AccountDeleted, PlayerEvent
from web.py.shell.screen import Screen
from web.py.storage.saved import Saved
from web.py.ui.layout import Parts

# How soon the screen notices midnight, or a lost network.
_TICK_SECONDS = 20
# Reading a game takes a moment, which its last stone must not wait for.
_RECORD_DELAY = 0.05


class QuestsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._player_stores = app.shared(practice_store).player_stores
        self.quest_store = QuestStore(self._player_stores.quests)
        self.quest_store.on_gain = self._announce
        self.share: Callable[[bool], None] = lambda _look_around: None
        """Asks for an exchange with the server, where there is one."""
        # A copy for the start-up script, which cannot tell whose progress is in use.
        self._first_look = Saved(app.storage, "caro.look", Look)
        self._toast = QuestToast(app.document)
        # The news lies over the seats, which a new game needs.
        app.shared(PlayScreen).on_begin.append(self._toast.clear)
        self._tab = views.TABS[0]
        self._fresh: set[str] = set()
        app.on_player_event.append(self._on_event)
        app.browser.on_storage(self._on_storage)

    def enter(self, argument: str) -> None:
        self._tab = argument if argument in views.TABS else views.TABS[0]
        self._toast.clear()
        self.share(True)
        self.start_work(self._tick())

    def leave(self) -> None:
        super().leave()
        if not self.app.router.address.startswith("quests"):
            self._fresh.clear()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.app.render()

    def parts(self) -> Parts:
        owner = self._player_stores.owner
        page = views.QuestsState(
            self.quest_store.progress(),
            self.quest_store.today(),
            connected=self.app.has_server and self.app.device.is_online,
            offers_account=self.app.has_server and (not owner or owner.guest),
            fresh=self._fresh,
        )
        return {"page": views.quests_view(page, self._tab)}

    def show(self) -> None:
        """Bring the page into line with progress that may have changed."""
        look = unlocks.look_of(self.quest_store.progress())
        self.app.document.set_look(look.board, look.stones)
        if look != self._first_look.load():
            self._first_look.save(look)
        if self.app.router.screen is self:
            self.app.render()

    def change_player(self) -> None:
        self._toast.clear()
        self._fresh.clear()
        self.show()

    @STYLE.handler
    def do_style(self, name: str) -> None:
        self.quest_store.choose(next(style for style in unlocks.STYLES if style.id == name), time())
        self.show()
        self.share(False)

    def _on_event(self, event: PlayerEvent) -> None:
        if isinstance(event, AccountDeleted):
            self._player_stores.erase()
        else:
            asyncio.get_event_loop().call_later(_RECORD_DELAY, self._record, event)

    def _record(self, event: PlayerEvent) -> None:
        if quest_event := quest_event_of(event, self.quest_store.today()):
            self.quest_store.record(quest_event)
            self.show()
            self.share(False)

    def _announce(self, gain: Gain) -> None:
        self._fresh.update(task.quest.id for task in gain.tasks)
        self._toast.add(views.news(gain))

    def _on_storage(self, event: StorageChange) -> None:
        if event.key and event.key.startswith("caro.quests"):
            if lost := self.quest_store.player_store.overwritten(event.key, event.old, event.new):
                self.quest_store.take(lost)
            self.show()
