"""The analysis board's markup."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import htpy as h

from engine.position import Position
from engine.review import Assessment
from engine.rules import Board, Side
from engine.verdicts import Candidate
from web.py.analysis.study import Study
from web.py.board.picture import Badge, Picture
from web.py.board.views import dead_five_note, move_list, stepper
from web.py.controls import button, icon_button, stone, tool
from web.py.formats import percent
from web.py.hint_text import outcome_text, reason_text, winner_text
from web.py.icons import Icon
from web.py.language import _
from web.py.shell.views import Dialog, Parts, confirmation

_MOVES_SHOWN = 9


@dataclass(frozen=True)
class Bench:
    """All that the screen shows."""

    study: Study = field(default_factory=Study)
    assessment: Assessment | None = None
    engine_on: bool = True
    thinking: bool = False
    shows_threats: bool = False
    can_restore: bool = False

    @cached_property
    def picture(self) -> Picture:
        game = self.study.shown
        picture = Picture.of(game, None if game.outcome else game.turn, tells_threats=True)
        if self.shows_threats and not game.outcome:
            return replace(picture, badges=threat_badges(game.board))
        if not self.assessment:
            return picture
        best, *others = self.assessment.hints
        ranks = tuple(Badge(hint.point, "rank", str(i)) for i, hint in enumerate(others, 2))
        return replace(picture.with_hint(best), badges=ranks)


def threat_badges(board: Board) -> tuple[Badge, ...]:
    """For each side and point, the most that a stone there would make."""
    position, badges = Position(board), []
    for colour, side in enumerate(Side):
        kinds = {"3": position.threes, "4": position.fours, "5": position.wins}
        made = {cell: text for text, kind in kinds.items() for cell in position.cells(kind(colour))}
        badges += [Badge(position.point(cell), side.value, text) for cell, text in made.items()]
    return tuple(badges)


def analysis_parts(bench: Bench, prompt: h.Node, *, zoomed: bool) -> Parts:
    study = bench.study
    return {
        "gauge": _gauge(bench),
        "status": prompt or [_status(bench), bench.can_restore and _restore_link()],
        "tools": [
            tool(Icon.THREATS, _("Threats"), "threats", pressed=bench.shows_threats),
            tool(Icon.EDIT, _("Set up"), "edit"),
            tool(Icon.PLAY, _("Play on"), "play-on", enabled=not study.shown.outcome),
            tool(Icon.OPEN, _("Open"), "open"),
            tool(Icon.SHARE, _("Share"), "share"),
        ],
        "stepper": stepper(study.ply, len(study.game.moves), zoomed=zoomed),
        "moves": [_lines(study), move_list(study.game, study.ply)],
    }


def deletion_dialog() -> Dialog:
    proceed = button(_("Remove"), "confirm-deletion", primary=True)
    return confirmation(_("Delete this variation?"), None, proceed)


def _restore_link() -> h.Element:
    return h.button(".link", data_action="restore")[_("Back to the previous analysis")]


def _gauge(bench: Bench) -> h.Node:
    game, score = bench.study.shown, 0.5
    if game.outcome:
        text = outcome_text(game.outcome)
        score = {Side.X: 1.0, Side.O: 0.0, None: 0.5}[game.outcome.winner]
    elif bench.assessment:
        analysis = bench.assessment.analysis
        score = (1 + (analysis.value if game.turn is Side.X else -analysis.value)) / 2
        text = _("Estimate: X {x}, O {o}").format(x=percent(score), o=percent(1 - score))
        if analysis.proof:
            text = _("Proved: {fact}").format(fact=winner_text(game.turn, analysis.proof))
    else:
        text = _("{side} to move").format(side=game.turn.name)
    switch = (
        (Icon.PAUSE, _("Stop the engine")) if bench.engine_on else (Icon.RUN, _("Start the engine"))
    )
    return [
        stone(game.turn) if not game.outcome else None,
        h.div(class_=["reading", {"busy": bench.thinking}])[
            text,
            h.svg(viewBox="0 0 100 1", preserveAspectRatio="none", aria_hidden="true")[
                h.rect(width=round(100 * score), height=1)
            ],
        ],
        icon_button(*switch, "engine"),
        icon_button(Icon.REVIEW, _("Review"), "review", enabled=bool(bench.study.game.moves)),
    ]


def _status(bench: Bench) -> h.Node:
    dead_five = bench.picture.has_dead_five and dead_five_note()
    if outcome := bench.study.shown.outcome:
        return [h.p(".title")[outcome_text(outcome)], dead_five]
    if bench.shows_threats:
        return h.p(".detail")[
            _("Where a stone of each side would make an open three (3), a four (4), or win (5).")
        ]
    if not bench.assessment:
        waiting = bench.thinking and h.p(".title.busy")[_("Looking for the best move…")]
        return waiting or h.p(".detail")[_("The engine is stopped. Tap the board to try a move.")]
    return [
        h.div(".candidates")[map(_candidate, bench.assessment.analysis.candidates)],
        h.p(".detail")[reason_text(bench.assessment.hints[0].reason)],
        dead_five,
    ]


def _candidate(candidate: Candidate) -> h.Element:
    worth = percent((1 + candidate.value) / 2)
    if candidate.proof:
        worth = _("Wins") if candidate.proof > 0 else _("Loses")
    rest = " ".join(map(str, candidate.line[1:_MOVES_SHOWN]))
    return h.button(data_action="candidate", value=str(candidate.move))[
        h.b[str(candidate.move)], h.i[worth], h.span[rest]
    ]


def _lines(study: Study) -> h.Node:
    def name(line: int) -> str:
        ply = study.branch_ply(line)
        return f"{ply + 1}. {study.lines[line].moves[ply]}" if line else _("Main line")

    return (
        len(study.lines) > 1
        and h.div(".lines")[
            (
                h.button(
                    data_action="line", value=line, aria_pressed=str(line == study.line).lower()
                )[name(line)]
                for line in range(len(study.lines))
            ),
            icon_button(
                Icon.DELETE, _("Delete this variation"), "delete-line", enabled=study.line > 0
            ),
        ]
    )
