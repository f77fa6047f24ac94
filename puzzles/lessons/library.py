"""All the lessons, in the order in which a beginner should take them."""

from engine.reasons import Reason
from puzzles.lessons.chapters import forks, fours, openings, rule, sequences, threes
from puzzles.lessons.lesson import Lesson
from puzzles.puzzle import Theme

CHAPTERS = (
    rule.CHAPTER,
    fours.CHAPTER,
    threes.CHAPTER,
    forks.CHAPTER,
    sequences.CHAPTER,
    openings.CHAPTER,
)
LESSONS = {lesson.id: lesson for chapter in CHAPTERS for lesson in chapter.lessons}


def lesson_for(subject: Reason | Theme) -> Lesson:
    """The lesson that explains the reason of a hint, or the theme of a puzzle. Each has one."""
    return next(lesson for lesson in LESSONS.values() if subject in lesson.explains)
