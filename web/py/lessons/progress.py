"""Which exercises the player has solved."""

from msgspec import Struct

from puzzles.lessons.lesson import Lesson
from puzzles.lessons.library import LESSONS


class LessonProgress(Struct, frozen=True):
    solved: dict[str, frozenset[int]] = {}
    """By lesson, its solved exercises, counted from 0."""

    def unsolved(self, lesson: Lesson) -> list[int]:
        solved = self.solved.get(lesson.id, ())
        return [index for index in range(len(lesson.exercises)) if index not in solved]

    def is_done(self, lesson: Lesson) -> bool:
        return not self.unsolved(lesson)

    def is_finished_by(self, lesson: Lesson, index: int) -> bool:
        """Whether this exercise is the last one left, or the last of a lesson taken again."""
        return (self.unsolved(lesson) or [len(lesson.exercises) - 1]) == [index]

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """The first that is not done, looking on from `after` and then from the start."""
        lessons = list(LESSONS.values())
        start = lessons.index(after) + 1 if after else 0
        waiting = (lesson for lesson in lessons[start:] + lessons[:start] if self.unsolved(lesson))
        return next(waiting, None)
