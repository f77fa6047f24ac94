"""The review's markup."""

import htpy as h

from engine.review import Fault, Moment
from engine.rules import Side
from web.py.board.actions import ANALYSE, COMPOSE, RETRY, STEP, VIEW, ZOOM
from web.py.board.lesson_links import lesson_link
from web.py.board.views import dead_five_note
from web.py.board.words import reason_text
from web.py.i18n.language import _
from web.py.review import words
from web.py.review.actions import BETTER_LINE, EARLIER, LATER, RESUME, STOP
from web.py.review.chart import chart, chart_key
from web.py.review.state import ReviewState
from web.py.ui.controls import button, icon, icon_button, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


def review_parts(state: ReviewState, *, zoomed: bool, online: bool) -> Parts:
    review, is_over = state.review, bool(state.line.until(state.on_board).outcome)
    return {
        "gauge": [
            h.a(".icon-button", href=f"#/{state.back}", aria_label=_("Back"))[icon(Icon.BACK)],
            chart(review, state.ply, state.side, state.entry) if review else h.h1[_("Review")],
        ],
        "board": None,
        "status": _status(state),
        "tools": [
            _arrows(state.counter, len(state.line.moves)),
            tool(Icon.WARNING, _("Next mistake"), LATER, enabled=bool(state.mistakes)),
            tool(
                Icon.LINE,
                _("Better line"),
                BETTER_LINE,
                enabled=bool(state.moment),
                pressed=state.in_line is not None,
            ),
            tool(Icon.RETRY, _("Try from here"), RETRY, enabled=not is_over),
        ],
        "extras": [
            tool(Icon.UNDO, _("Previous mistake"), EARLIER, enabled=bool(state.neighbour(-1))),
            tool(Icon.ANALYSIS, _("Analysis"), ANALYSE),
            online and tool(Icon.PUZZLES, _("Puzzle"), COMPOSE),
            tool(Icon.ZOOM_IN, _("Zoom in"), ZOOM, pressed=zoomed),
        ],
        "moves": _moves(state),
    }


def _arrows(ply: int, length: int) -> h.Element:
    return h.div("#stepper")[
        icon_button(Icon.BACK, _("Previous move"), STEP(-1), enabled=ply > 0),
        h.span(".count")[f"{ply} / {length}"],
        icon_button(Icon.FORWARD, _("Next move"), STEP(1), enabled=ply < length),
    ]


def _moves(state: ReviewState) -> h.Node:
    line, current = state.line, state.counter
    mistakes = {} if state.in_line else state.mistakes
    return [
        h.button(
            VIEW(ply).attributes,
            class_=line.mover(ply - 1).value,
            aria_current="step" if ply == current else None,
        )[h.small[ply], f" {point}", "?" * (ply in mistakes)]
        for ply, point in enumerate(line.moves, 1)
    ]


def _status(state: ReviewState) -> h.Node:
    review, moment, mine = state.review, state.moment, state.side
    if state.progress is not None:
        return [
            h.label(".working")[
                _("Reviewing the game…"), h.progress(value=f"{state.progress:.2f}")
            ],
            h.div(".buttons")[button(_("Stop"), STOP)],
        ]
    if not review:
        return h.div(".buttons")[button(_("Continue the review"), RESUME, primary=True)]
    if moment and state.in_line:
        proof = moment.better.proof
        winner = moment.side if proof > 0 else moment.side.other
        return [
            h.p(".title")[_("Better line")],
            _proved(words.forced_win_text(winner, mine)) if proof else _estimate(_("Likely play.")),
            h.p(".detail")[_("Step through it with the arrows.")],
        ]
    if moment:
        return _moment(moment, mine, is_turn=moment is review.turning_point)
    chance, outcome = review.chances[state.ply], state.game.until(state.ply).outcome
    if outcome:
        verdict = h.p(".title")[words.outcome_text(outcome, mine)]
    elif chance.proved:
        verdict = _proved(words.forced_win_text(Side.X if chance.score else Side.O, mine))
    else:
        verdict = _estimate(words.chances_text(chance.score, mine))
    return [
        verdict,
        state.picture.has_dead_five and dead_five_note(),
        not review.moments and h.p(".detail.muted")[_("No clear mistake was found.")],
        chart_key(with_mistakes=bool(review.moments)),
    ]


def _proved(*text: h.Node) -> h.Element:
    return h.p(".detail")[h.span(".tag.proved")[_("Proved")], text]


def _estimate(*text: h.Node) -> h.Element:
    return h.p(".detail")[h.span(".tag")[_("Estimate")], text]


def _moment(moment: Moment, mine: Side | None, *, is_turn: bool) -> h.Node:
    better = moment.better
    if moment.punished_in:
        cost = _proved(words.punishment_text(moment, mine))
    else:
        cost = _estimate(words.fall_text(moment, mine))
    why = [f" {reason_text(better.reason)} ", lesson_link(better.reason)]
    instead = _("{better} was better.").format(better=better.point)
    if moment.fault is Fault.MISSED_WIN:
        advice = _proved(words.missed_win_text(moment, mine), why)
    elif moment.punished_in and better.proof >= 0:
        advice = _estimate(_("{better} would have held.").format(better=better.point), why)
    else:
        advice = h.p(".detail")[instead, why]
    turn = is_turn and h.span(".tag.turn")[_("Turning point")]
    return h.div(".moment", data_fault=moment.fault.value)[
        h.p(".title")[words.fault_text(moment, mine), turn], cost, advice
    ]
