"""The analysis board's markup."""

import htpy as h
from markupsafe import Markup

from engine.review import Progress
from engine.rules import Outcome, Side
from engine.verdicts import Candidate
from web.py.analysis import actions
from web.py.analysis.annotation_views import comment_note, marks_in_words, pen_controls
from web.py.analysis.explorer_views import explorer_heading, known_moves
from web.py.analysis.state import AnalysisState, chance
from web.py.board.actions import COMPOSE, RESTORE, REVIEW
from web.py.board.study import Study, branches
from web.py.board.views import dead_five_note, move_list, stepper
from web.py.board.words import outcome_text, reason_text, winner_text
from web.py.i18n.formats import number_text, percent
from web.py.i18n.language import _
from web.py.ui.controls import danger_button, icon_button, stone, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog, Parts, confirmation

_MOVES_SHOWN = 9


def analysis_parts(state: AnalysisState, prompt: h.Node, *, zoomed: bool) -> Parts:
    study, source = state.study, state.source
    return {
        "gauge": explorer_heading(source, state.findings, study.shown.turn, online=state.online)
        if source
        else _gauge(state),
        "status": prompt or [_status(state), marks_in_words(study.annotation.marks)],
        "stepper": [
            stepper(study.ply, len(study.game.moves), zoomed=zoomed),
            icon_button(
                Icon.DELETE_MOVE, _("Delete this move"), actions.DELETE_MOVE, enabled=study.ply > 0
            ),
        ],
        "tools": _tools(state),
        "moves": _moves(study),
    }


def deletion_dialog() -> Dialog:
    proceed = danger_button(_("Remove"), actions.CONFIRM_DELETION)
    return confirmation(_("Delete this variation?"), None, proceed)


def move_deletion_dialog() -> Dialog:
    return confirmation(
        _("Delete this move?"),
        _("The moves after it, and their comments and marks, are deleted too."),
        danger_button(_("Remove"), actions.CONFIRM_MOVE_DELETION),
    )


def _tools(state: AnalysisState) -> h.Element:
    """Two rows. A short window has room for one, and for a button that turns to the other."""
    save = (Icon.SAVED, _("Saved")) if state.is_saved else (Icon.SAVE, _("Save"))
    return h.div(class_=["tool-rows", {"turned": state.shows_more_tools}])[
        h.div[
            tool(Icon.BOOK, _("Openings"), actions.EXPLORE, pressed=bool(state.source)),
            tool(Icon.COMMENT, _("Comment"), actions.COMMENT),
            tool(Icon.MARK, _("Marks"), actions.MARK, pressed=bool(state.pen)),
            tool(*save, actions.SAVE_STUDY),
            tool(Icon.SHARE, _("Share"), actions.SHARE),
        ],
        h.div[
            tool(Icon.THREATS, _("Threats"), actions.THREATS, pressed=state.shows_threats),
            tool(Icon.EDIT, _("Set up"), actions.EDIT),
            tool(Icon.PLAY, _("Play on"), actions.PLAY_ON, enabled=not state.study.shown.outcome),
            tool(Icon.OPEN, _("Open"), actions.OPEN),
            state.online and tool(Icon.PUZZLES, _("Puzzle"), COMPOSE),
        ],
        tool(Icon.OTHERS, _("More"), actions.MORE_TOOLS, pressed=state.shows_more_tools),
    ]


def _restore_link() -> h.Element:
    return h.button(".link", RESTORE.attributes)[_("Back to the previous analysis")]


def _gauge(state: AnalysisState) -> h.Node:
    game, score = state.study.shown, 0.5
    if game.outcome:
        text = outcome_text(game.outcome)
        score = {Side.X: 1.0, Side.O: 0.0, None: 0.5}[game.outcome.winner]
    elif state.progress:
        analysis = state.progress.assessment.analysis
        score = chance(analysis.candidates[0])
        score = score if game.turn is Side.X else 1 - score
        text = _("Estimate: X {x}, O {o}").format(x=percent(score), o=percent(1 - score))
        if analysis.proof:
            text = _("Proved: {fact}").format(fact=winner_text(game.turn, analysis.proof))
        elif game.board.is_deadlocked():
            text = _("Proved: {fact}").format(fact=outcome_text(Outcome.DRAW))
    else:
        text = _("{side} to move").format(side=game.turn.name)
    switch = (
        (Icon.PAUSE, _("Stop the engine")) if state.engine_on else (Icon.RUN, _("Start the engine"))
    )
    return [
        stone(game.turn) if not game.outcome else None,
        h.div(class_=["reading", {"busy": state.thinking}])[
            text,
            h.svg(viewBox="0 0 100 1", preserveAspectRatio="none", aria_hidden="true")[
                h.rect(width=round(100 * score), height=1)
            ],
            _effort(state.progress) if state.progress else None,
        ],
        icon_button(*switch, actions.ENGINE),
        icon_button(Icon.REVIEW, _("Review"), REVIEW, enabled=bool(state.study.game.moves)),
    ]


def _effort(progress: Progress) -> h.Element:
    minutes, seconds = divmod(round(progress.seconds), 60)
    return h.small(".effort")[
        h.span[_("Depth {n}").format(n=progress.depth)],
        h.span[_("Nodes: {n}").format(n=number_text(progress.nodes))],
        h.span[f"{minutes}:{seconds:02}"],
    ]


def _status(state: AnalysisState) -> h.Node:
    """There is room for one line under the first, so a note takes the place of the reason."""
    study = state.study
    if state.pen:
        return pen_controls(state.pen, study.annotation.marks)
    if state.source:
        return known_moves(state.source, state.findings, study.shown.turn)
    dead_five = state.picture.has_dead_five and dead_five_note()
    comment = study.annotation.comment and comment_note(study.annotation.comment)
    note = _restore_link() if state.can_restore and not comment else comment
    if outcome := study.shown.outcome:
        return [h.p(".title")[outcome_text(outcome)], note or dead_five]
    if state.shows_threats:
        key = _("Where a stone of each side would make an open three (3), a four (4), or win (5).")
        return [h.p(".detail")[key], note]
    if not state.progress:
        waiting = state.thinking and h.p(".title.busy")[_("Looking for the best move…")]
        stopped = h.p(".detail")[_("The engine is stopped. Tap the board to try a move.")]
        return [waiting or (not comment and stopped), note]
    assessment = state.progress.assessment
    return [
        # They change every second, which a screen reader must not keep reading out.
        h.div(".candidates", aria_live="off")[map(_candidate, assessment.analysis.candidates)],
        note or dead_five or h.p(".detail")[reason_text(assessment.hints[0].reason)],
    ]


def _candidate(candidate: Candidate) -> h.Element:
    worth = percent(chance(candidate))
    if candidate.proof:
        worth = _("Wins") if candidate.proof > 0 else _("Loses")
    rest = " ".join(map(str, candidate.line[1:_MOVES_SHOWN]))
    attributes = actions.CANDIDATE(str(candidate.move)).attributes
    return h.button(attributes, class_={"lost": candidate.proof < 0})[
        h.b[str(candidate.move)], h.i[worth], h.span[rest]
    ]


def _moves(study: Study) -> h.Node:
    moves = study.game.moves
    comments = {
        len(before): Markup(h.p(".comment", dir="auto")[annotation.comment])
        for before, annotation in study.annotations.items()
        if annotation.comment and moves[: len(before)] == before
    }
    return [
        study.name and h.h2(".study-name")[h.bdi[study.name]],
        len(study.lines) > 1 and _lines(study),
        comments.get(0),
        move_list(study.game, study.ply, comments),
    ]


def _lines(study: Study) -> h.Element:
    def chip(number: int, shared: int) -> h.Element:
        moves = study.lines[number].moves
        ply = min(shared, len(moves) - 1)
        name = f"{ply + 1}. {moves[ply]}" if number and moves else _("Main line")
        pressed = str(number == study.line).lower()
        return h.button(actions.VARIATION(number).attributes, aria_pressed=pressed)[name]

    is_variation, forks = study.line > 0, branches(study.lines)
    return h.div(".lines")[
        h.div[(chip(number, shared) for number, (_parent, shared) in enumerate(forks))],
        icon_button(
            Icon.PROMOTE, _("Make this the main line"), actions.PROMOTE, enabled=is_variation
        ),
        icon_button(
            Icon.DELETE, _("Delete this variation"), actions.DELETE_LINE, enabled=is_variation
        ),
    ]
