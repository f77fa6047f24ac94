"""The review's markup."""

from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from engine.review import Fault, Moment, Review
from engine.rules import Game
from web.py.board.actions import ANALYSE, RETRY
from web.py.board.lesson_links import lesson_link
from web.py.board.picture import Badge, Picture
from web.py.board.views import dead_five_note, move_list, stepper
from web.py.board.words import outcome_text, punishment_text, reason_text, winner_text
from web.py.i18n.formats import percent
from web.py.i18n.language import _, ngettext
from web.py.review.actions import BETTER_LINE, EARLIER, JUMP, LATER, RESUME, STOP
from web.py.ui.controls import button, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts

_CHART_HEIGHT = 20


@dataclass(frozen=True)
class ReviewState:
    """All that the screen shows."""

    game: Game
    ply: int
    review: Review | None = None
    progress: float | None = 0.0
    """None once the work has ended or been stopped."""
    in_line: int | None = None
    """How many moves of the better line are shown, while stepping through it."""

    @property
    def moment(self) -> Moment | None:
        moments = self.review.moments if self.review else ()
        return next((moment for moment in moments if moment.ply == self.ply), None)

    def neighbour(self, direction: int) -> Moment | None:
        """The nearest moment before or after this ply."""
        moments = self.review.moments[::direction] if self.review else ()
        return next((m for m in moments if (m.ply - self.ply) * direction > 0), None)

    @cached_property
    def line(self) -> Game:
        """The game, or the better line while that is being stepped through."""
        if self.moment and self.in_line is not None:
            return Game.from_board(self.game.start, self.game.moves[: self.ply] + self.moment.line)
        return self.game

    @property
    def shown_ply(self) -> int:
        return self.ply + (self.in_line or 0)

    @cached_property
    def picture(self) -> Picture:
        picture = Picture.of(self.line.until(self.shown_ply), tells_threats=True)
        moment = self.moment
        if not moment or self.in_line:
            return picture
        return replace(
            picture.with_hint(moment.better), badges=(Badge(moment.played, "fault", "?"),)
        )


def review_parts(state: ReviewState, *, zoomed: bool) -> Parts:
    ply, line = state.shown_ply, state.line
    moments = state.review.moments if state.review and state.in_line is None else ()
    return {
        "gauge": _chart(state.review, state.ply) if state.review else h.h1[_("Review")],
        "board": None,
        "status": _status(state),
        "tools": [
            tool(Icon.BACK, _("Previous"), EARLIER, enabled=bool(state.neighbour(-1))),
            tool(Icon.FORWARD, _("Next"), LATER, enabled=bool(state.neighbour(1))),
            tool(
                Icon.LINE,
                _("Better line"),
                BETTER_LINE,
                enabled=bool(state.moment),
                pressed=state.in_line is not None,
            ),
            tool(Icon.RETRY, _("Try from here"), RETRY, enabled=not line.until(ply).outcome),
            tool(Icon.ANALYSIS, _("Analysis"), ANALYSE),
        ],
        "stepper": stepper(ply, len(line.moves), zoomed=zoomed),
        "moves": move_list(line, ply, doubtful={moment.ply for moment in moments}),
    }


def _chart(review: Review, ply: int) -> h.Element:
    """X's share of each column is X's winning chances. Proved columns are in full colour."""
    chances, height = review.chances, _CHART_HEIGHT
    tops = [(i + 0.5, round(height * (1 - chance.score), 1)) for i, chance in enumerate(chances)]
    outline = f"M0 {tops[0][1]}{''.join(f'L{x} {y}' for x, y in tops)}h.5"
    proved = {
        side: "".join(
            f"M{i} 0h1v{height}h-1z" for i, c in enumerate(chances) if c.proved and c.score == score
        )
        for side, score in (("x", 1), ("o", 0))
    }

    def dots(moments: list[Moment]) -> str:
        return "".join(
            f"M{m.ply + 0.5} {min(max(tops[m.ply][1], 2), height - 2)}h0" for m in moments
        )

    label = _("Winning chances, move by move. Full colour is proved; pale colour is an estimate.")
    return h.svg(
        ".chart",
        viewBox=f"0 0 {len(chances)} {height}",
        preserveAspectRatio="none",
        role="img",
        aria_label=label,
    )[
        h.title[label],
        h.path(".estimate.o", d=f"{outline}V0H0z"),
        h.path(".estimate.x", d=f"{outline}V{height}H0z"),
        (h.path(f".proved.{side}", d=columns) for side, columns in proved.items() if columns),
        h.path(".level", d=f"M0 {height / 2}H{len(chances)}"),
        h.path(".now", d=f"M{ply + 0.5} 0V{height}"),
        h.path(".dot.rim", d=dots(list(review.moments))),
        h.path(".dot", d=dots(list(review.moments))),
        h.path(".dot.turn", d=dots([review.turning_point])) if review.turning_point else None,
        (h.rect(JUMP(i).attributes, x=i, width=1, height=height) for i in range(len(chances))),
    ]


def _status(state: ReviewState) -> h.Node:
    review, moment = state.review, state.moment
    if state.progress is not None:
        return [
            h.label(".working")[
                _("Reviewing the game…"), h.progress(value=f"{state.progress:.2f}")
            ],
            h.div(".buttons")[button(_("Stop"), STOP)],
        ]
    if not review:
        return h.div(".buttons")[button(_("Go on with the review"), RESUME, primary=True)]
    if moment and state.in_line:
        proof = moment.better.proof
        return [
            h.p(".title")[_("Better line")],
            _proved(winner_text(moment.side, proof)) if proof else _estimate(_("Likely play.")),
            h.p(".detail")[_("Step through it with the arrows.")],
        ]
    if moment:
        return _moment(moment, is_turn=moment is review.turning_point)
    chance, outcome = review.chances[state.ply], state.game.until(state.ply).outcome
    if outcome:
        verdict = h.p(".title")[outcome_text(outcome)]
    elif chance.proved:
        verdict = _proved(_("{side} can force a win.").format(side="X" if chance.score else "O"))
    else:
        chances = _("Winning chances: X {x}, O {o}.")
        verdict = _estimate(chances.format(x=percent(chance.score), o=percent(1 - chance.score)))
    advice = _("Previous and Next go to the moves that mattered.")
    return [
        verdict,
        state.picture.has_dead_five and dead_five_note(),
        h.p(".detail.muted")[advice if review.moments else _("No clear mistake was found.")],
    ]


def _proved(text: str) -> h.Element:
    return h.p(".detail")[h.span(".tag.proved")[_("Proved")], text]


def _estimate(text: str) -> h.Element:
    return h.p(".detail")[h.span(".tag")[_("Estimate")], text]


def _moment(moment: Moment, *, is_turn: bool) -> h.Node:
    better, side = moment.better, moment.side
    words = {"side": side.name, "played": moment.played, "better": better.point}
    title = {
        Fault.MISSED_WIN: _("{side} missed a win")
        if moment.punished_in
        else _("{side} had a forced win"),
        Fault.LOSING_MOVE: _("{side} allowed a forced win"),
        Fault.MISTAKE: _("{side} made a mistake"),
    }[moment.fault]
    facts = []
    if moment.punished_in:
        facts.append(_proved(punishment_text(moment.played, side.other, moment.punished_in)))
    else:
        fall = _("{played} took {side}'s chances from {before} to {after}.")
        before, after = percent(moment.before), percent(moment.after)
        facts.append(_estimate(fall.format(before=before, after=after, **words)))
    reason = reason_text(better.reason)
    if moment.fault is Fault.MISSED_WIN:
        win = ngettext(
            "With {better}, {side} wins in {n} move.",
            "With {better}, {side} wins in {n} moves.",
            better.proof,
        )
        facts.append(_proved(f"{win.format(n=better.proof, **words)} {reason}"))
    else:
        advice = _("{better} would have held.") if moment.punished_in else _("{better} was better.")
        facts.append(_estimate(f"{advice.format(**words)} {reason}"))
    return h.div(".moment", data_fault=moment.fault.value)[
        h.p(".title")[title.format(**words), is_turn and h.span(".tag.turn")[_("Turning point")]],
        facts,
        lesson_link(better.reason),
    ]
