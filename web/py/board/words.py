"""Hints, proofs, results and damaged links in words."""

import htpy as h

from engine.reasons import Hint, Reason
from engine.rules import Outcome, Point, Side
from web.py.board.lesson_links import lesson_link
from web.py.i18n.language import _, ngettext


def reason_text(reason: Reason) -> str:
    return {
        Reason.WINS: _("It wins now: five in a row, with an open end."),
        Reason.WINS_BY_OVERLINE: _("It wins now with an overline, which wins even when blocked."),
        Reason.BLOCKS_FOUR: _("It blocks a four that would win on the next move."),
        Reason.CLOSES_FAR_END: _(
            "It closes the far end of a four, so that five there would be a dead five."
        ),
        Reason.BLOCKS_ONE_OF_TWO: _("It blocks one winning point, but another is left."),
        Reason.LEAVES_FOUR: _("It does not stop the opponent's four."),
        Reason.OPEN_FOUR: _("It makes an open four, which no reply can stop."),
        Reason.FOUR_FOUR: _("It makes a 4–4: two fours at once, and only one can be blocked."),
        Reason.FOUR_THREE: _("It makes a 4–3: a four and an open three at once."),
        Reason.THREE_THREE: _("It makes a 3–3: two open threes at once."),
        Reason.STOPS_OPEN_THREE: _("It stops an open three before it becomes an open four."),
        Reason.STOPS_FORK: _("It stops the opponent from making two fours at once."),
        Reason.COUNTER_FOUR: _("It meets the threat with a four, which must be answered first."),
        Reason.FOUR: _("It makes a four, which the opponent must answer."),
        Reason.OPEN_THREE: _("It makes an open three, which threatens an open four."),
        Reason.TAKES_CROSSING: _("It takes the point where the opponent would make two threats."),
        Reason.TAKES_WINNING_START: _(
            "It takes the point where the opponent would start a forced win."
        ),
        Reason.BUILDS_LINES: _("It builds on lines that cross, toward two threats at once."),
        Reason.BUILDS_LINE: _("It builds a line that has room to grow into five."),
        Reason.HINDERS: _("It gets in the way of a line that the opponent is building."),
        Reason.CENTRE: _("It takes the centre, where lines have the most room."),
        Reason.QUIET: _("It is a quiet move: it makes no threat yet."),
    }[reason]


def proof_text(proof: int) -> str:
    """What is proved for the side to move."""
    if proof > 0:
        return ngettext("Forced win in {n} move", "Forced win in {n} moves", proof).format(n=proof)
    return ngettext(
        "Lost: the opponent can force a win in {n} move",
        "Lost: the opponent can force a win in {n} moves",
        -proof,
    ).format(n=-proof)


def winner_text(turn: Side, proof: int) -> str:
    """The same fact, naming the side that wins."""
    winner, length = turn if proof > 0 else turn.other, abs(proof)
    text = ngettext("{side} wins in {n} move", "{side} wins in {n} moves", length)
    return text.format(side=winner.name, n=length)


def punishment_text(played: Point, winner: Side, length: int) -> str:
    text = ngettext(
        "After {played}, {side} wins in {n} move.",
        "After {played}, {side} wins in {n} moves.",
        length,
    )
    return text.format(played=played, side=winner.name, n=length)


def outcome_text(outcome: Outcome) -> str:
    return _("{side} wins").format(side=outcome.winner.name) if outcome.winner else _("Draw")


def hint_view(hint: Hint) -> h.Node:
    title = _("Try {point}") if hint.proof < 0 else _("Play {point}")
    return [
        h.p(".title")[
            title.format(point=hint.point),
            hint.proof not in (0, 1)
            and h.span(".proof.won" if hint.proof > 0 else ".proof.lost")[proof_text(hint.proof)],
        ],
        h.p(".detail", data_reason=hint.reason.value)[reason_text(hint.reason)],
        lesson_link(hint.reason),
    ]


def damaged_link_text() -> str:
    return _("This link is damaged, or needs a newer version of Caro.")
