"""A lesson's markup."""

import htpy as h
from msgspec.structs import replace

from engine.openings.swap2 import Choice
from engine.rules import Point, Side
from puzzles.lessons.judging import Verdict, moves_left
from puzzles.lessons.lesson import Exercise, Goal, Step
from puzzles.lessons.library import LESSONS
from web.py.board.actions import HINT, RETRY
from web.py.board.opening_words import choice_label
from web.py.board.views import dead_five_note, preview_prompt
from web.py.i18n.language import _
from web.py.lessons.actions import TAKE_SIDE, TURN_TO
from web.py.lessons.index_views import lesson_number
from web.py.lessons.page import LessonPage
from web.py.lessons.progress import LessonProgress
from web.py.puzzles.words import goal_text
from web.py.ui.controls import button, icon, icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


def page_parts(page: LessonPage, progress: LessonProgress, preview: Point | None = None) -> Parts:
    lesson, label = page.lesson, _("Learn")
    return {
        "topic": [
            h.a(".icon-button", href="#/learn", aria_label=label, title=label)[icon(Icon.LIST)],
            h.h1[_(lesson.title)],
            h.span(".count")[f"{lesson_number(lesson)} / {len(LESSONS)}"],
        ],
        "board": None,
        "status": preview_prompt(preview) if preview else _status(page, progress),
        "pages": _pages(page, progress),
        "practice": h.a(".lesson-link", href=f"#/puzzles/theme/{lesson.theme.value}")[
            _("Puzzles on this theme")
        ],
    }


def task_text(exercise: Exercise) -> str:
    return {
        Goal.WIN: goal_text(exercise.length),
        Goal.DEFEND: _("Stop O from winning"),
        Goal.FAR_END: _("Stop the four at its far end"),
        Goal.FOUR: _("Make a four"),
        Goal.OPEN_THREE: _("Make an open three"),
        Goal.CENTRE: _("Play as near the centre as you can"),
        Goal.TAKE_SIDE: _("Take a side. O moves next."),
    }[exercise.goal]


def verdict_text(verdict: Verdict) -> str:
    return {
        Verdict.SOLVED: _("Solved!"),
        Verdict.GO_ON: _("Right! Keep going."),
        Verdict.SLOWER: _("This wins, but there is a faster way"),
        Verdict.DEAD_FIVE: _("That line only makes a dead five: both ends are blocked."),
        Verdict.NO_WIN: _("That does not make five in a row."),
        Verdict.HELD: _("O answers like this, and you cannot win in time."),
        Verdict.LOSES: _("Then O wins, like this."),
        Verdict.NEAR_END: _("That stops it too. Now find the far end."),
        Verdict.NO_FOUR: _("That is not a four: one more stone would not win."),
        Verdict.NOT_OPEN: _("That three is not open: O can stop the four that it makes."),
        Verdict.NO_THREE: _("That does not make an open three."),
        Verdict.OFF_CENTRE: _("There is a free point nearer the centre."),
        Verdict.X_WINS: _("Then X wins, like this."),
    }[verdict]


def _status(page: LessonPage, progress: LessonProgress) -> h.Node:
    content = page.content
    if isinstance(content, Step):
        return h.p(".sentence")[_(content.text)]
    said = page.ruling and verdict_text(page.ruling.verdict)
    hint = not page.is_about_sides and button(_("Hint"), HINT)
    if page.is_solved:
        finished = progress.is_done(page.lesson) and _following(page, progress) is None
        return [
            h.p(".title.right")[icon(Icon.DONE), said],
            not page.game.outcome and page.picture.has_dead_five and dead_five_note(),
            finished and h.p(".detail")[_("You have finished this lesson.")],
        ]
    if page.is_wrong:
        retry = button(_("Try again"), RETRY, primary=True)
        return [h.p(".sentence.wrong")[said], h.div(".buttons")[retry, hint]]
    if page.is_about_sides:
        sides = {Side.X: Choice.TAKE_X, Side.O: Choice.TAKE_O}
        buttons = (button(choice_label(sides[side]), TAKE_SIDE(side)) for side in sides)
        return [h.p(".sentence")[task_text(content)], h.div(".buttons")[buttons]]
    return [
        h.p(".title")[said or task_text(content)],
        h.p(".detail.muted")[_detail(page, content)],
        h.div(".buttons")[hint],
    ]


def _detail(page: LessonPage, exercise: Exercise) -> str:
    if page.game.moves:
        return task_text(replace(exercise, length=moves_left(exercise, page.game)))
    if exercise.length > 1:
        return _("You are {side}. The winning stone counts as a move.").format(side="X")
    return _("You are X. Your move.")


def _following(page: LessonPage, progress: LessonProgress) -> int | None:
    """The page that comes next. After the last, it is an exercise that was skipped, if any."""
    steps, exercises = len(page.lesson.steps), len(page.lesson.exercises)
    if page.index + 1 < exercises:
        return page.number + 1
    return next((steps + index for index in progress.unsolved(page.lesson)), None)


def _pages(page: LessonPage, progress: LessonProgress) -> h.Node:
    lesson, number = page.lesson, page.number
    steps, unsolved = len(lesson.steps), progress.unsolved(lesson)

    def exercise(index: int) -> h.Element:
        return h.button(
            TURN_TO(steps + index).attributes,
            class_={"done": index not in unsolved},
            aria_label=_("Exercise {number}").format(number=index + 1),
            aria_current="step" if index == page.index else None,
        )[h.span(".number")[index + 1 if index in unsolved else icon(Icon.DONE)]]

    return [
        icon_button(Icon.BACK, _("Previous"), TURN_TO(number - 1), enabled=number > 0),
        h.div(".trail")[
            h.button(
                ".reading", TURN_TO(0).attributes, aria_current="step" if page.index < 0 else None
            )[h.small[_("Explanation")], h.b[f"{min(number + 1, steps)} / {steps}"]],
            h.div(".exercises", class_={"here": page.index >= 0})[
                h.small[_("Exercises")], map(exercise, range(len(lesson.exercises)))
            ],
        ],
        _onward(page, progress),
    ]


def _onward(page: LessonPage, progress: LessonProgress) -> h.Element:
    following = _following(page, progress)
    classes = {"button": True, "onward": True, "primary": page.index < 0 or page.is_solved}
    if following is None:
        coming = progress.next_lesson(after=page.lesson)
        return h.a(class_=classes, href=f"#/learn/{coming.id}" if coming else "#/learn")[
            _("Next lesson") if coming else _("Finish")
        ]
    return h.button(
        TURN_TO(following).attributes, class_=classes, disabled=following == page.number
    )[_("Next")]
