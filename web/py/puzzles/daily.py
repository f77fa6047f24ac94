"""The daily puzzle's calendar, and the text that shares a result."""

from datetime import date, timedelta

import htpy as h

from puzzles.collection import FIRST_DAY
from puzzles.puzzle import Puzzle
from web.py.i18n.formats import day_text, month_text, weekday_names
from web.py.i18n.language import _
from web.py.puzzles.attempt import Mark
from web.py.puzzles.progress import PuzzleProgress
from web.py.puzzles.words import goal_text
from web.py.ui.controls import card, icon
from web.py.ui.icons import Icon

_SYMBOLS = {Mark.RIGHT: "🟩", Mark.WRONG: "🟥", Mark.HINT: "💡"}


def open_day(text: str, today: date) -> date | None:
    """The day that an address names, if its puzzle is out. A friend may be a day ahead."""
    try:
        day = date.fromisoformat(text) if text else today
    except ValueError:
        return None
    return day if min(FIRST_DAY, today) <= day <= today + timedelta(1) else None


def share_text(day: date, puzzle: Puzzle, progress: PuzzleProgress, site_name: str) -> str:
    """It names no point and no theme."""
    marks = "".join(_SYMBOLS[Mark(mark)] for mark in progress.days[day].marks)
    streak = progress.streak(day) if progress.days[day].on_time else 0
    text = " · ".join([site_name, _("Daily puzzle"), day_text(day), goal_text(puzzle.length)])
    text += f" {marks}"
    return f"{text} 🔥{streak}" if streak > 1 else text


def week_view(
    monday: date, today: date, progress: PuzzleProgress, month: int | None = None
) -> h.Node:
    """With a `month`, the days of other months are left blank."""

    def cell(day: date) -> h.Element:
        if month and day.month != month:
            return h.span
        if not min(FIRST_DAY, today) <= day <= today:
            return h.span[day.day]
        solved = day in progress.days
        return h.a(
            class_={"solved": solved},
            href=f"#/puzzles/daily/{day}",
            aria_current="date" if day == today else None,
            aria_label=" ".join([day_text(day), _("Solved!")]) if solved else day_text(day),
        )[day.day]

    return [cell(monday + timedelta(offset)) for offset in range(7)]


def calendar(*weeks: h.Node) -> h.Element:
    return h.div(".calendar")[(h.small[name] for name in weekday_names()), weeks]


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def archive_view(shown: date, today: date, progress: PuzzleProgress) -> h.Node:
    """The month that holds `shown`."""
    first = shown.replace(day=1)
    last = (first + timedelta(31)).replace(day=1) - timedelta(1)
    mondays = (monday_of(first) + timedelta(7 * week) for week in range(6))

    def turn(which: Icon, label: str, day: date) -> h.Element:
        if not FIRST_DAY <= day <= today:
            return h.span(".icon-button")
        route = f"#/puzzles/archive/{day}"
        return h.a(".icon-button", href=route, aria_label=label, title=label, data_repeats=True)[
            icon(which)
        ]

    return [
        h.h1[_("Past daily puzzles")],
        card(
            None,
            h.div(".month")[
                turn(Icon.BACK, _("Previous"), first - timedelta(1)),
                h.h2[month_text(first)],
                turn(Icon.FORWARD, _("Next"), last + timedelta(1)),
            ],
            calendar(*(week_view(m, today, progress, first.month) for m in mondays if m <= last)),
            h.p(".muted")[_("Monday is the easiest, and Sunday the hardest.")],
        ),
    ]
