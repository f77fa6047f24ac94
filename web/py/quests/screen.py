"""The screen at `#/quests`, which also listens to what is done on every other."""

import asyncio
from collections.abc import Callable
from time import time

import js

from backend.wire.quests import Look
from web.py.browser import dom
from web.py.progress.locker import Lockers
from web.py.quests import unlocks, views
from web.py.quests.facts import occasion_of
from web.py.quests.journal import Gain, Journal
from web.py.quests.ribbon import Ribbon
from web.py.saved import Saved
from web.py.shell.app import App
from web.py.shell.deeds import AccountDeleted, Deed
from web.py.shell.screen import Screen
from web.py.shell.views import Parts

# How soon the screen notices midnight, or a lost network.
_TICK_SECONDS = 20
# Reading a game takes a moment, which its last stone must not wait for.
_RECORD_DELAY = 0.05


class QuestsScreen(Screen):
    name = "quests"

    def __init__(self, app: App, lockers: Lockers) -> None:
        super().__init__(app)
        self._lockers = lockers
        self.journal = Journal(lockers.quests)
        self.journal.on_gain = self._announce
        self.share: Callable[[bool], None] = lambda _look_around: None
        """Asks for an exchange with the server, where there is one."""
        # A copy for the start-up script, which cannot tell whose progress is in use.
        self._first_look = Saved(app.storage, "caro.look", Look)
        self._ribbon = Ribbon()
        self._tab = views.TABS[0]
        self._fresh: set[str] = set()
        app.on_deed.append(self._on_deed)
        dom.listen(js.window, "storage", self._on_storage)

    def enter(self, argument: str) -> None:
        self._tab = argument if argument in views.TABS else views.TABS[0]
        self._ribbon.clear()
        self.share(True)
        self.start_work(self._tick())

    def leave(self) -> None:
        super().leave()
        if not js.location.hash.startswith(f"#/{self.name}"):
            self._fresh.clear()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.app.render()

    def parts(self) -> Parts:
        holder = self._lockers.holder
        page = views.Page(
            self.journal.progress(),
            self.journal.today(),
            connected=bool(js.caro.server and js.navigator.onLine),
            offers_account=bool(js.caro.server) and (not holder or holder.guest),
            fresh=self._fresh,
        )
        return {"page": views.quests_view(page, self._tab)}

    def show(self) -> None:
        """Bring the page into line with progress that may have changed."""
        look = unlocks.look_of(self.journal.progress())
        dom.root.dataset.board, dom.root.dataset.stones = look.board, look.stones
        if look != self._first_look.load():
            self._first_look.save(look)
        if self.app.screen is self:
            self.app.render()

    def change_player(self) -> None:
        self._ribbon.clear()
        self._fresh.clear()
        self.show()

    def do_style(self, name: str) -> None:
        self.journal.choose(next(style for style in unlocks.STYLES if style.id == name), time())
        self.show()
        self.share(False)

    def _on_deed(self, deed: Deed) -> None:
        if isinstance(deed, AccountDeleted):
            self._lockers.erase()
        else:
            asyncio.get_event_loop().call_later(_RECORD_DELAY, self._record, deed)

    def _record(self, deed: Deed) -> None:
        if occasion := occasion_of(deed, self.journal.today()):
            self.journal.record(occasion)
            self.show()
            self.share(False)

    def _announce(self, gain: Gain) -> None:
        self._fresh.update(task.quest.id for task in gain.tasks)
        self._ribbon.add(views.news(gain))

    def _on_storage(self, event: dom.Event) -> None:
        if event.key and event.key.startswith("caro.quests"):
            if lost := self.journal.locker.overwritten(event.key, event.oldValue, event.newValue):
                self.journal.take(lost)
            self.show()
