"""The one way in which progress changes on this device."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from backend.wire.quests import Progress, merge
from web.py.progress.locker import Locker
from web.py.quests import earning, unlocks
from web.py.quests.earning import Task
from web.py.quests.facts import Occasion


class Gain(NamedTuple):
    """What has just been earned here, and the player's levels that it has reached."""

    tasks: list[Task]
    levels: range


class Journal:
    def __init__(self, locker: Locker[Progress], today: Callable[[], date] = date.today) -> None:
        self.locker, self.today = locker, today
        self.on_gain: Callable[[Gain], None] = lambda _gain: None

    def progress(self) -> Progress:
        return self.locker.load().as_of(self.today())

    def record(self, occasion: Occasion) -> None:
        before = self.progress()
        self._keep(before, *earning.record(before, occasion))

    def take(self, copy: Progress) -> None:
        """Merge in another copy. What that had earned already is no news."""
        before = merge(self.progress(), copy.as_of(self.today()))
        self._keep(before, *earning.settle(before))

    def choose(self, style: unlocks.Style, now: float) -> None:
        self.locker.save(unlocks.choose(self.progress(), style, now))

    def _keep(self, before: Progress, after: Progress, earned: list[Task]) -> None:
        if after != self.locker.load():
            self.locker.save(after)
        if earned:
            levels = range(unlocks.level_of(before) + 1, unlocks.level_of(after) + 1)
            self.on_gain(Gain(earned, levels))
