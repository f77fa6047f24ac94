"""What there is to do today: the daily puzzle, the next lesson and the quests."""

from datetime import date
from typing import NamedTuple

from backend.wire.practice import Day, Practice
from backend.wire.quests import Progress
from puzzles.lessons.library import LESSONS
from web.py.puzzles.progress import PuzzleProgress
from web.py.quests import earning
from web.py.quests.earning import QuestStatus


class Agenda(NamedTuple):
    """The defaults are a newcomer's, on a day that is not known."""

    puzzle_solved: bool = False
    streak: int = 0
    lesson: str | None = next(iter(LESSONS))
    """The first that is not done."""
    quests: tuple[QuestStatus, ...] = ()


def agenda_of(practice: Practice, progress: Progress, today: date) -> Agenda:
    waiting = (
        name
        for name, lesson in LESSONS.items()
        if not set(range(len(lesson.exercises))).issubset(practice.lessons.get(name, ()))
    )
    return Agenda(
        practice.days.get(today, Day()).solved,
        PuzzleProgress(days=practice.days).streak(today),
        next(waiting, None),
        tuple(earning.daily(progress, today)),
    )
