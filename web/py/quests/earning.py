"""Which quests a player has, how far along each is, and what an event earns."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from backend.wire.quests import Progress, merge
from web.py.quests import catalogue
from web.py.quests.facts import QuestEvent
from web.py.quests.quest import Quest

_DAILY_EXPERIENCE = 20
_WEEKLY_EXPERIENCE = 80
# A week's bits: four for each day from Monday, then those of the weekly quests.
_BITS_A_DAY = 4
_DAILY_BITS = 7 * _BITS_A_DAY


class QuestStatus(NamedTuple):
    """A quest as it stands for one player. `reward` is what finishing it adds to their progress."""

    quest: Quest
    marks: frozenset[int]
    done: bool
    experience: int
    reward: Progress


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def experience(progress: Progress) -> int:
    """From what is stored alone, so that no change to the catalogue takes any away."""
    total = sum(worth for worth in progress.achievements.values() if isinstance(worth, int))
    for bits in progress.weeks.values():
        weekly, daily = divmod(bits, 1 << _DAILY_BITS)
        total += daily.bit_count() * _DAILY_EXPERIENCE + weekly.bit_count() * _WEEKLY_EXPERIENCE
    return total


def achievement(progress: Progress, quest: Quest) -> QuestStatus:
    state = progress.achievements.get(quest.id, frozenset())
    reward = Progress({quest.id: quest.experience})
    if isinstance(state, int):
        return QuestStatus(quest, frozenset(), True, state, reward)
    return QuestStatus(quest, state, False, quest.experience, reward)


def daily(progress: Progress, day: date) -> list[QuestStatus]:
    first_bit = day.weekday() * _BITS_A_DAY
    return [
        _in_turn(progress, pool, day.toordinal(), [day], first_bit + slot, _DAILY_EXPERIENCE)
        for slot, pool in enumerate(catalogue.DAILY)
    ]


def weekly(progress: Progress, day: date) -> list[QuestStatus]:
    monday = monday_of(day)
    days = [monday, *(other for other in progress.days if 0 < (other - monday).days < 7)]
    turn = monday.toordinal() // 7
    return [
        _in_turn(progress, pool, turn, days, _DAILY_BITS + slot, _WEEKLY_EXPERIENCE)
        for slot, pool in enumerate(catalogue.WEEKLY)
    ]


def _in_turn(
    progress: Progress, pool: Sequence[Quest], turn: int, days: list[date], bit: int, worth: int
) -> QuestStatus:
    """The pool's quest for these days. One that is begun stays, even if the pool has grown."""

    def marks(quest: Quest) -> frozenset[int]:
        return frozenset().union(*(progress.days.get(day, {}).get(quest.id, ()) for day in days))

    quest = max(pool[turn % len(pool)], *pool, key=lambda quest: len(marks(quest)) / quest.goal)
    monday = monday_of(days[0])
    done = bool(progress.weeks.get(monday, 0) >> bit & 1)
    return QuestStatus(quest, marks(quest), done, worth, Progress(weeks={monday: 1 << bit}))


def record(progress: Progress, quest_event: QuestEvent) -> tuple[Progress, list[QuestStatus]]:
    """The progress after an event, and what that has earned."""
    day = quest_event.day
    lasting: dict[str, int | frozenset[int]] = {
        quest.id: mark for quest in catalogue.ACHIEVEMENTS if (mark := quest.mark_for(quest_event))
    }
    passing = {
        task.quest.id: mark
        for task in daily(progress, day) + weekly(progress, day)
        if not task.done and (mark := task.quest.mark_for(quest_event))
    }
    return settle(merge(progress, Progress(lasting, {day: passing} if passing else {})))


def settle(progress: Progress) -> tuple[Progress, list[QuestStatus]]:
    """Grant whatever has reached its goal, as the events of two devices may do only together."""
    earned = [
        task for task in _tasks(progress) if not task.done and task.quest.is_met_by(task.marks)
    ]
    return merge(progress, *(task.reward for task in earned)), earned


def _tasks(progress: Progress) -> Iterator[QuestStatus]:
    yield from (achievement(progress, quest) for quest in catalogue.ACHIEVEMENTS)
    for monday in sorted(set(map(monday_of, progress.days))):
        yield from weekly(progress, monday)
    for day in progress.days:
        yield from daily(progress, day)
