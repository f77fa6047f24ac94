"""What a quest is."""

from collections.abc import Callable, Set
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from web.py.play.characters import character_name
from web.py.quests.facts import Beat, Fact, Need, QuestEvent
from web.py.ui.icons import Icon

_ON_SERVER = {
    Fact.ONLINE,
    Fact.RATED,
    Fact.CORRESPONDENCE,
    Fact.COMMUNITY,
    Fact.PUBLISHED,
    Fact.TOURNAMENT,
}


class Count(Enum):
    EVENTS = auto()
    DAYS = auto()
    STREAK = auto()
    """Days in a row."""


class Quest(NamedTuple):
    """Done when `goal` different events have each had every fact in `needs`."""

    id: str
    icon: Icon
    wording: Callable[[int], str]
    """Is given the goal, which is `{n}` in its text. `{name}` and `{level}` say whom to beat."""
    needs: Set[Need]
    goal: int = 1
    experience: int = 0
    """An achievement's own. Daily and weekly quests all give the same."""
    counting: Count = Count.EVENTS

    @property
    def text(self) -> str:
        level = next((need.level for need in self.needs if isinstance(need, Beat)), None)
        name = level and character_name(level)
        return self.wording(self.goal).format(n=self.goal, level=level, name=name)

    @property
    def needs_server(self) -> bool:
        return not _ON_SERVER.isdisjoint(self.needs)

    def mark_for(self, quest_event: QuestEvent) -> frozenset[int]:
        """Empty if the event does nothing for this quest."""
        mark = quest_event.mark if self.counting is Count.EVENTS else quest_event.day.toordinal()
        return frozenset([mark] if self.needs <= quest_event.facts else [])

    def is_met_by(self, marks: Set[int]) -> bool:
        if self.counting is Count.STREAK:
            return any(_run_to(day, marks) >= self.goal for day in marks)
        return len(marks) >= self.goal

    def reached(self, marks: Set[int], today: date) -> int:
        """How far along it is. A streak holds until a whole day has been missed."""
        if self.counting is Count.STREAK:
            return _run_to(today.toordinal(), marks) or _run_to(today.toordinal() - 1, marks)
        return len(marks)


def _run_to(day: int, days: Set[int]) -> int:
    length = 0
    while day - length in days:
        length += 1
    return length
