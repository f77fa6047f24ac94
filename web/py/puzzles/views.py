"""The markup of a puzzle that is being solved."""

import htpy as h

from engine.rules import Point
from puzzles.judging import Ruling, Verdict
from web.py.board.actions import ANALYSE, HINT, RETRY
from web.py.board.views import dead_five_note, looking_back, preview_prompt, stepper
from web.py.board.words import punishment_text, reason_text
from web.py.i18n.language import _, ngettext
from web.py.puzzles.actions import RESTART, SOLUTION
from web.py.puzzles.attempt import HINT_STEPS, Attempt
from web.py.puzzles.words import goal_text
from web.py.ui.controls import button, stone, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


def solving_parts(
    attempt: Attempt | None, heading: h.Node, onward: h.Node, preview: Point | None, *, zoomed: bool
) -> Parts:
    if not attempt:
        return dict.fromkeys(("goal", "board", "status", "tools", "stepper"))
    puzzle = attempt.puzzle
    over = attempt.is_solved or bool(attempt.solution)
    return {
        "goal": [stone(puzzle.to_move), h.div[h.h1[goal_text(puzzle.length)], h.small[heading]]],
        "board": None,
        "status": preview_prompt(preview) if preview else solving_status(attempt, onward),
        "tools": [
            tool(Icon.HINT, _("Hint"), HINT, enabled=not over),
            tool(Icon.LINE, _("Solution"), SOLUTION),
            tool(Icon.RETRY, _("Start again"), RESTART, enabled=bool(attempt.line.moves)),
            tool(Icon.ANALYSIS, _("Analysis"), ANALYSE, enabled=over),
        ],
        "stepper": stepper(attempt.ply, len(attempt.line.moves), zoomed=zoomed),
    }


def _title(text: str, kind: str) -> h.Element:
    return h.p(".title", data_verdict=kind)[text]


def solving_status(attempt: Attempt, onward: h.Node = None) -> h.Node:
    if attempt.solution:
        return [_title(_("The solution"), "shown"), h.div(".buttons")[onward]]
    if attempt.is_solved:
        return [_title(_("Solved!"), "solved"), h.div(".buttons")[onward]]
    if attempt.ruling:
        title, detail = _objection(attempt, attempt.ruling)
        return [
            _title(title, attempt.ruling.verdict.value),
            dead_five_note() if _made_dead_five(attempt) else h.p(".detail")[detail],
            (attempt.is_clean or not attempt.in_run)
            and h.div(".buttons")[button(_("Try again"), RETRY, primary=True)],
        ]
    if attempt.tried or attempt.waiting:
        return h.p(".title.busy")[_("The computer is thinking…")]
    if attempt.viewing is not None:
        return looking_back(len(attempt.moves))
    if attempt.hint:
        title = _("Hint {step} of {steps}").format(step=attempt.hint_step, steps=HINT_STEPS)
        detail = reason_text(attempt.hint.reason)
        if attempt.hint_step == HINT_STEPS:
            title = _("Play {point}").format(point=attempt.hint.point)
        elif attempt.hint_step > 1:
            detail = _("Look at what is marked on the board.")
        return [_title(title, "hint"), h.p(".detail")[detail]]
    if attempt.moves:
        left = ngettext("{n} move left.", "{n} moves left.", attempt.left).format(n=attempt.left)
        return [_title(_("Right! Keep going."), "right"), h.p(".detail")[left]]
    task = _("You are {side}. The winning stone counts as a move.")
    if attempt.puzzle.is_defence:
        task = _("You are {side}. Every move but one loses.")
    elif attempt.puzzle.length == 1:
        task = _("You are {side}.")
    return [
        _title(_("Your move"), "open"),
        h.p(".detail")[task.format(side=attempt.puzzle.to_move.name)],
    ]


def _made_dead_five(attempt: Attempt) -> bool:
    assert attempt.tried
    runs = attempt.game.board.play(attempt.tried).runs_through(attempt.tried)
    return any(run.is_dead_five for run in runs)


def _objection(attempt: Attempt, ruling: Ruling) -> tuple[str, str]:
    assert attempt.tried
    wrong, move = _("That is not the move"), attempt.tried
    match ruling.verdict:
        case Verdict.SLOWER if attempt.in_run:
            return wrong, _("This wins, but there is a faster way")
        case Verdict.SLOWER:
            return _("This wins, but there is a faster way"), _("It does not count against you.")
        case Verdict.LOSES:
            return wrong, punishment_text(move, attempt.puzzle.to_move.other, ruling.length)
        case Verdict.STOPPED if ruling.line:
            text = _("The opponent answers {reply}, and you cannot win in time.")
            return wrong, text.format(reply=ruling.line[0])
        case Verdict.STOPPED:
            return wrong, _("The board is full.")
    return _("The computer cannot tell whether this wins"), _("It does not count against you.")
