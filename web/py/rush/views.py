"""The markup of a run, and of the page before and after one."""

from collections.abc import Mapping

import htpy as h

from backend.wire.practice import RunKind
from engine.rules import Point
from puzzles.collection import Collection
from puzzles.puzzle import Puzzle
from web.py.board.actions import ZOOM
from web.py.board.drawing import close_up
from web.py.board.views import preview_prompt
from web.py.i18n.language import _, ngettext
from web.py.online.words import time_text
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.hub import RUN_ICONS, run_card
from web.py.puzzles.views import solving_status
from web.py.puzzles.words import best_text, goal_text, run_name, run_rules
from web.py.rush.actions import END_RUN, SHARE_RUN, SKIP, START_RUN
from web.py.rush.run import MISTAKES, Result, Run
from web.py.ui.controls import button, icon, stone, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts

_LOW_SECONDS = 20
_SYMBOLS = {Result.SOLVED: "🟩", Result.FAILED: "🟥", Result.SKIPPED: "⬜"}
_ICONS = {Result.SOLVED: Icon.DONE, Result.FAILED: Icon.CLOSE, Result.SKIPPED: Icon.LAST}
_MOST_SHOWN = 30


def run_parts(
    run: Run, attempt: Attempt, now: float, preview: Point | None, *, zoomed: bool
) -> Parts:
    puzzle = attempt.puzzle
    zoom = (Icon.ZOOM_OUT, _("Zoom out")) if zoomed else (Icon.ZOOM_IN, _("Zoom in"))
    return {
        "goal": [
            stone(puzzle.to_move),
            h.div(data_score=run.score)[
                h.h1[goal_text(puzzle.length)], h.small[_score_text(run.score)]
            ],
            run.is_timed and [_mistakes(run), _clock(run.seconds_left(now))],
        ],
        "board": None,
        "status": _status(run, attempt, preview),
        "tools": [
            not run.is_timed and tool(Icon.LAST, _("Skip"), SKIP, enabled=run.can_skip),
            tool(*zoom, ZOOM),
            tool(Icon.RESIGN, _("End the run"), END_RUN, enabled=bool(run.puzzle)),
        ],
    }


def _status(run: Run, attempt: Attempt, preview: Point | None) -> h.Node:
    if run.is_out_of_time:
        return h.p(".title")[_("Time ran out.")]
    return preview_prompt(preview) if preview else solving_status(attempt)


def _score_text(score: int) -> str:
    return ngettext("{n} puzzle solved", "{n} puzzles solved", score).format(n=score)


def _mistakes(run: Run) -> h.Element:
    made, allowed = run.count(Result.FAILED), MISTAKES[run.kind]
    label = _("Mistakes: {made} of {allowed}").format(made=made, allowed=allowed)
    return h.span(".strikes", role="img", aria_label=label, title=label)[
        (h.span(class_={"made": n < made})[icon(Icon.CLOSE)] for n in range(allowed))
    ]


def _clock(seconds: float) -> h.Element:
    classes = {"run-clock": True, "low": seconds <= _LOW_SECONDS}
    return h.span(class_=classes, role="timer", aria_live="off")[time_text(seconds)]


def between_runs(
    kind: RunKind, last: Run | None, bests: Mapping[str, int], collection: Collection
) -> h.Node:
    last = last if last and (last.results or last.is_out_of_time) else None
    other: RunKind = "streak" if kind == "rush" else "rush"
    best = bests.get(kind, 0)
    return [
        h.h1[run_name(kind)],
        h.section(".card.run-card")[
            _outcome(last, best) if last else [icon(RUN_ICONS[kind]), h.p[run_rules(kind)]],
            best > 0 and h.p(".muted")[best_text(best)],
            h.div(".buttons")[
                button(_("Play again") if last else _("Start"), START_RUN, primary=True),
                button(_("Share"), SHARE_RUN) if last else None,
            ],
            h.p(".detail.muted")[run_rules(kind)] if last else None,
        ],
        _puzzles_of(last, collection) if last and last.results else None,
        run_card(other, bests.get(other, 0)),
    ]


def _outcome(run: Run, best: int) -> h.Element:
    is_best = run.best_before < run.score == best
    reason = _("Time ran out.") if run.is_out_of_time else _("Your last run")
    return h.div(".run-outcome", data_score=run.score, role="status")[
        h.span(class_={"new-best": is_best})[
            [icon(Icon.LEADERS), _("A new personal best!")] if is_best else reason
        ],
        h.b[_score_text(run.score)],
    ]


def _puzzles_of(run: Run, collection: Collection) -> h.Node:
    """Those that were not solved come first, and then the hardest."""
    results = sorted(run.results, key=lambda each: each[1] is not Result.SOLVED)[::-1]
    known = [(collection.by_id.get(puzzle_id), result) for puzzle_id, result in results]
    return [
        h.p(".muted")[_("Open a puzzle to try it again, or to see its solution.")],
        h.div(".boards")[(_tile(each, result) for each, result in known[:_MOST_SHOWN] if each)],
    ]


def _tile(puzzle: Puzzle, result: Result) -> h.Element:
    words = {Result.SOLVED: _("Solved!"), Result.FAILED: _("Mistake"), Result.SKIPPED: _("Skipped")}
    return h.a(href=f"#/puzzles/id/{puzzle.id}", data_result=result.value)[
        close_up(puzzle.board),
        h.b[goal_text(puzzle.length)],
        h.small[icon(_ICONS[result]), words[result]],
    ]


def share_text(run: Run, site_name: str) -> str:
    marks = "".join(_SYMBOLS[result] for _id, result in run.results[-_MOST_SHOWN:])
    return f"{site_name} · {run_name(run.kind)} · {_score_text(run.score)} {marks}".rstrip()
