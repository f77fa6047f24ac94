"""The way into a lesson from other screens."""

import htpy as h

from engine.reasons import Reason, explain
from engine.rules import Point
from puzzles.lessons.library import lesson_for
from puzzles.puzzle import Puzzle, Theme
from web.py.i18n.language import _


def lesson_link(subject: Reason | Theme) -> h.Element:
    """A link to the lesson that explains the reason of a hint, or the theme of a puzzle."""
    lesson = lesson_for(subject)
    text = _("Lesson: {title}").format(title=_(lesson.title))
    return h.a(".lesson-link", href=f"#/learn/{lesson.id}")[text]


def puzzle_lesson_link(puzzle: Puzzle, theme: Theme | None) -> h.Element:
    """`theme` is the one in training. Defences differ, so each has the lesson of its own move."""
    if puzzle.is_defence and theme in (None, Theme.DEFENCE):
        # A stone can block one winning point, and close the far end of the other.
        if Theme.FAR_END in puzzle.themes:
            return lesson_link(Theme.FAR_END)
        return lesson_link(explain(puzzle.board, Point.parse(puzzle.wins[0])).reason)
    return lesson_link(theme or puzzle.themes[0])
