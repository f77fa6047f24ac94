"""The markup of `#/puzzles`, and of the list of failed puzzles."""

from collections.abc import Sequence
from datetime import date

import htpy as h

from backend.wire.practice import Difficulty, RunKind
from puzzles.puzzle import Puzzle, Theme
from web.py.board.drawing import close_up
from web.py.i18n.language import _
from web.py.puzzles.actions import DIFFICULTY
from web.py.puzzles.daily import calendar, monday_of, week_view
from web.py.puzzles.progress import PuzzleProgress
from web.py.puzzles.words import best_text, goal_text, run_name, run_rules, streak_text, theme_name
from web.py.ui.controls import card, choice, icon, link_button
from web.py.ui.icons import Icon

_FAILED_SHOWN = 12
RUN_ICONS: dict[RunKind, Icon] = {"rush": Icon.TIMER, "streak": Icon.STREAK}


def hub_view(daily: Puzzle, today: date, progress: PuzzleProgress, *, online: bool) -> h.Node:
    return [
        h.h1[_("Puzzles")],
        h.div(".columns")[
            h.div[_daily_card(daily, today, progress), _training_card(progress)],
            h.div[
                run_card("rush", progress.bests.get("rush", 0)),
                run_card("streak", progress.bests.get("streak", 0)),
                _mistakes_card(),
                _themes_card(),
                online and _community_card(),
            ],
        ],
    ]


def _daily_card(puzzle: Puzzle, today: date, progress: PuzzleProgress) -> h.Element:
    solved, route = today in progress.days, "#/puzzles/daily"
    streak = progress.streak(today)
    return card(
        _("Daily puzzle"),
        h.div(".today")[
            h.a(href=route, aria_hidden="true", tabindex=-1)[close_up(puzzle.board)],
            h.div(".stack")[
                h.b[goal_text(puzzle.length)],
                streak > 0 and h.span(".muted")[streak_text(streak)],
                h.a(class_=["button", {"primary": not solved}], href=route)[
                    _("Solved!") if solved else _("Solve")
                ],
            ],
        ],
        calendar(week_view(monday_of(today), today, progress)),
        link_button(_("Past daily puzzles"), "puzzles/archive"),
    )


def _training_card(progress: PuzzleProgress) -> h.Element:
    levels: dict[Difficulty, str] = {
        "easier": _("Easier"),
        "normal": _("Normal"),
        "harder": _("Harder"),
    }
    retry = _("Retry failed puzzles ({n})").format(n=len(progress.failed))
    return card(
        _("Training"),
        h.p[h.span(".rating")[progress.rating], h.span(".muted")[_("Your puzzle rating")]],
        choice(_("Difficulty"), DIFFICULTY, levels, progress.difficulty),
        h.a(".button.primary", href="#/puzzles/train")[_("Start training")],
        link_button(retry, "puzzles/failed") if progress.failed else None,
    )


def _mistakes_card() -> h.Element:
    about = _("Puzzles made from your own games.")
    return _way_in("mistakes", Icon.MISTAKES, _("Practise my mistakes"), about)


def run_card(kind: RunKind, best: int) -> h.Element:
    about = best_text(best) if best else run_rules(kind)
    return _way_in(f"puzzles/{kind}", RUN_ICONS[kind], run_name(kind), about)


def _way_in(route: str, which: Icon, title: str, about: str) -> h.Element:
    words = h.div[h.h2[title], h.p(".muted")[about]]
    return card(None, h.a(".way-in", href=f"#/{route}")[icon(which), words, icon(Icon.FORWARD)])


def theme_links(themes: Sequence[Theme]) -> h.Element:
    return h.div(".chips")[(link_button(theme_name(t), f"puzzles/theme/{t.value}") for t in themes)]


def _themes_card() -> h.Element:
    return card(_("Train on a theme"), theme_links(list(Theme)))


def _community_card() -> h.Element:
    return card(
        _("Community puzzles"),
        h.p(".muted")[_("Solve puzzles that other players made, or publish your own.")],
        link_button(_("Browse"), "community"),
    )


def failed_view(puzzles: Sequence[Puzzle]) -> h.Node:
    """A puzzle that is failed again goes to the back, so each comes round in turn."""
    tiles = [
        h.a(href=f"#/puzzles/retry/{puzzle.id}")[
            close_up(puzzle.board), h.b[goal_text(puzzle.length)], h.small[puzzle.rating]
        ]
        for puzzle in puzzles[:_FAILED_SHOWN]
    ]
    advice = _("Solve one with no mistake and no hint, and it leaves this list.")
    return [
        h.h1[_("Retry failed puzzles ({n})").format(n=len(puzzles))],
        h.p(".muted")[advice if tiles else _("There is nothing to retry.")],
        h.div(".boards")[tiles] if tiles else link_button(_("Start training"), "puzzles/train"),
    ]
