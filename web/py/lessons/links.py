"""The way into a lesson from other screens."""

import htpy as h

from engine.reasons import Reason
from puzzles.lessons.library import lesson_for
from puzzles.puzzle import Theme
from web.py.language import _


def lesson_link(subject: Reason | Theme) -> h.Element:
    """A link to the lesson that explains the reason of a hint, or the theme of a puzzle."""
    lesson = lesson_for(subject)
    text = _("Lesson: {title}").format(title=_(lesson.title))
    return h.a(".lesson-link", href=f"#/learn/{lesson.id}")[text]
