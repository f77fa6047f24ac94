"""What a review says of a side. `mine` is the reader's, if it is known."""

from engine.review import Fault, Moment
from engine.rules import Outcome, Side
from web.py.board import words
from web.py.i18n.formats import percent
from web.py.i18n.language import _, ngettext
from web.py.online.words import isolated


def _about(side: Side, mine: Side | None, you: str, opponent: str, anyone: str) -> str:
    return anyone if mine is None else you if side is mine else opponent


def ahead_text(side: Side, mine: Side | None, name: str | None) -> str:
    if name:
        return _("{side} leads").format(side=isolated(name))
    texts = _("You lead"), _("Opponent leads"), _("{side} leads")
    return _about(side, mine, *texts).format(side=side.name)


def outcome_text(outcome: Outcome, mine: Side | None) -> str:
    if not (winner := outcome.winner):
        return words.outcome_text(outcome)
    return _about(winner, mine, _("You win!"), _("Your opponent wins"), words.outcome_text(outcome))


def forced_win_text(winner: Side, mine: Side | None) -> str:
    texts = (
        _("You can force a win."),
        _("Your opponent can force a win."),
        _("{side} can force a win."),
    )
    return _about(winner, mine, *texts).format(side=winner.name)


def chances_text(x_score: float, mine: Side | None) -> str:
    x, o = percent(x_score), percent(1 - x_score)
    if mine is None:
        return _("Winning chances: X {x}, O {o}.").format(x=x, o=o)
    return _("Your winning chances: {chances}.").format(chances=x if mine is Side.X else o)


def fault_text(moment: Moment, mine: Side | None) -> str:
    if moment.fault is Fault.MISTAKE:
        texts = (
            _("You made a mistake"),
            _("Your opponent made a mistake"),
            _("{side} made a mistake"),
        )
    elif moment.fault is Fault.LOSING_MOVE:
        texts = (
            _("You allowed a forced win"),
            _("Your opponent allowed a forced win"),
            _("{side} allowed a forced win"),
        )
    elif moment.punished_in:
        texts = _("You missed a win"), _("Your opponent missed a win"), _("{side} missed a win")
    else:
        texts = (
            _("You had a forced win"),
            _("Your opponent had a forced win"),
            _("{side} had a forced win"),
        )
    return _about(moment.side, mine, *texts).format(side=moment.side.name)


def punishment_text(moment: Moment, mine: Side | None) -> str:
    winner, n = moment.side.other, moment.punished_in
    return _about(
        winner,
        mine,
        ngettext(
            "After {played}, you win in {n} move.", "After {played}, you win in {n} moves.", n
        ),
        ngettext(
            "After {played}, your opponent wins in {n} move.",
            "After {played}, your opponent wins in {n} moves.",
            n,
        ),
        words.punishment_text(moment.played, winner, n),
    ).format(played=moment.played, n=n)


def fall_text(moment: Moment, mine: Side | None) -> str:
    return _about(
        moment.side,
        mine,
        _("{played} took your chances from {before} to {after}."),
        _("{played} took your opponent's chances from {before} to {after}."),
        _("{played} took {side}'s chances from {before} to {after}."),
    ).format(
        played=moment.played,
        side=moment.side.name,
        before=percent(moment.before),
        after=percent(moment.after),
    )


def missed_win_text(moment: Moment, mine: Side | None) -> str:
    n = moment.better.proof
    return _about(
        moment.side,
        mine,
        ngettext("With {better}, you win in {n} move.", "With {better}, you win in {n} moves.", n),
        ngettext(
            "With {better}, your opponent wins in {n} move.",
            "With {better}, your opponent wins in {n} moves.",
            n,
        ),
        ngettext(
            "With {better}, {side} wins in {n} move.", "With {better}, {side} wins in {n} moves.", n
        ),
    ).format(better=moment.better.point, side=moment.side.name, n=n)
