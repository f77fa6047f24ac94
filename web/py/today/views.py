"""The agenda as three links. CSS makes them small chips, or where there is room a card's rows."""

import htpy as h

from puzzles.lessons.library import LESSONS
from web.py.i18n.language import _
from web.py.puzzles.words import streak_text
from web.py.quests.catalogue import DAILY
from web.py.quests.earning import QuestStatus
from web.py.today.agenda import Agenda
from web.py.ui.controls import icon
from web.py.ui.icons import Icon


def newcomer_strip() -> h.Element:
    """For the first page, which is drawn before the player or the date is known."""
    return strip(Agenda())


def strip(agenda: Agenda) -> h.Element:
    return h.div(".agenda", role="group", aria_label=_("Today"))[
        puzzle_link(agenda), lesson_link(agenda), _quests_link(agenda)
    ]


def _link(
    route: str, which: Icon, short: str, label: list[str], *more: h.Node, done: bool
) -> h.Element:
    """A chip shows `short`, and a row the first of `label`. A screen reader gets all of `label`."""
    name = ", ".join([*label, _("Done")] if done else label)
    return h.a(href=f"#/{route}", class_={"done": done}, aria_label=name)[
        icon(Icon.DONE if done else which), h.span(".short")[short], h.span(".long")[label[0]], more
    ]


def puzzle_link(agenda: Agenda) -> h.Element:
    streak, done = agenda.streak, agenda.puzzle_solved
    label = [_("Daily puzzle"), *[streak_text(streak)] * bool(streak)]
    flame = streak > 0 and h.b(".streak")[icon(Icon.STREAK), streak]
    route = "puzzles" if done else "puzzles/daily"
    return _link(route, Icon.PUZZLES, _("Puzzle"), label, flame, done=done)


def lesson_link(agenda: Agenda) -> h.Element:
    if not (lesson := agenda.lesson):
        return _link("learn", Icon.LEARN, _("Learn"), [_("Learn")], done=True)
    short = _("Lesson {number}").format(number=list(LESSONS).index(lesson) + 1)
    title = _(LESSONS[lesson].title)
    label = [f"{short}: {title}"]
    return _link(f"learn/{lesson}", Icon.LEARN, short, label, done=False)


def _quests_link(agenda: Agenda) -> h.Element:
    done, total = sum(task.done for task in agenda.quests), len(DAILY)
    count = f"{done}/{total}"
    more = h.b[count], h.ul[map(_quest, agenda.quests)] if agenda.quests else None
    # It needs no label, since what it shows says it all.
    return h.a(href="#/quests", class_={"done": done == total})[
        icon(Icon.DONE if done == total else Icon.QUESTS),
        h.span(".short")[_("Quests")],
        h.span(".long")[_("Quests")],
        more,
    ]


def _quest(task: QuestStatus) -> h.Element:
    goal = task.quest.goal
    return h.li(class_={"done": task.done})[
        h.span[task.quest.text], icon(Icon.DONE) if task.done else f"{len(task.marks)}/{goal}"
    ]
