"""The class that every screen builds on."""

from web.py.shell.app import App
from web.py.shell.routes import BaseScreen
from web.py.shell.tasks import TaskSlot, Work


class Screen(BaseScreen):
    """Made once, when it is first opened. Its handlers answer while it is on show."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._work_slot = TaskSlot(app.tasks, self.work_failed)

    def leave(self) -> None:
        self.stop_work()

    def start_work(self, work: Work) -> None:
        """Run `work` in place of any earlier work, which then has no further effect."""
        self._work_slot.start(work)

    def stop_work(self) -> None:
        self._work_slot.stop()

    def work_failed(self) -> None:
        """Stop showing that work is under way. The app tells the player why."""
