"""A tournament's terms, times and scoring in words."""

import htpy as h

from backend.wire.tournaments import Kind, Stage, Summary, Tournament
from engine.rules import Outcome
from web.py.i18n.formats import number_text
from web.py.i18n.language import _, ngettext
from web.py.online.words import terms_text, time_text

_AT_HAND_SECONDS = 600


def kind_name(kind: Kind) -> str:
    return {Kind.SWISS: _("Swiss"), Kind.ARENA: _("Arena")}[kind]


def kind_text(kind: Kind) -> str:
    return {
        Kind.SWISS: _("Everyone plays one game a round, against someone with a similar score."),
        Kind.ARENA: _("Play as many games as you can before the time is up."),
    }[kind]


def scoring_texts(kind: Kind) -> list[str]:
    if kind is Kind.ARENA:
        return [
            _("A win is 2 points, and a draw 1."),
            _("After two wins in a row, points are doubled until you fail to win."),
        ]
    return [
        _("A win is 1 point, and a draw ½. A round with no opponent is 1 point."),
        _(
            "Ties go by the points of all your opponents (Buchholz), then by the points of "
            "those you beat and half of those you drew with (Sonneborn–Berger)."
        ),
    ]


def format_text(summary: Summary) -> str:
    if rounds := summary.rounds:
        length = ngettext("{n} round", "{n} rounds", rounds).format(n=rounds)
    else:
        length = _("{minutes} min").format(minutes=summary.minutes)
    return f"{kind_name(summary.kind)} · {length}"


def games_terms_text(summary: Summary) -> str:
    return terms_text(summary.size, summary.clock, rated=summary.rated, opening=summary.opening)


def players_text(count: int) -> str:
    return ngettext("{n} player", "{n} players", count).format(n=number_text(count))


def score_text(score: float) -> str:
    whole = int(score)
    return f"{number_text(whole) if whole else ''}½" if score - whole == 0.5 else number_text(score)


def result_text(result: Outcome | None) -> str:
    """X's points come first."""
    if result is None:
        return "–"
    if result.winner is None:
        return "½–½"
    return "1–0" if result.winner.value == "x" else "0–1"


def round_text(number: int, rounds: int | None) -> str:
    return _("Round {n} of {all}").format(n=number, all=rounds)


def countdown(text: str, seconds: float) -> h.Node:
    """`text` has `{time}`. As a timer, that is not read out again each second."""
    before, _time, after = text.partition("{time}")
    return [before, h.span(role="timer", aria_live="off")[time_text(max(seconds, 0))], after]


def progress(tournament: Tournament, now: float) -> h.Node:
    """How far one in play has come."""
    if tournament.status is not Stage.PLAYING:
        return None
    if tournament.kind is Kind.SWISS:
        return round_text(tournament.round, tournament.rounds)
    return countdown(_("{time} left"), (tournament.ends_at or now) - now)


def is_at_hand(tournament: Tournament, now: float) -> bool:
    """Whether it has begun, or may at any moment."""
    return (tournament.starts_at or 0) < now + _AT_HAND_SECONDS


def is_pairing(tournament: Tournament, now: float) -> bool:
    """Whether any game is still to begin."""
    if tournament.status is not Stage.PLAYING:
        return tournament.status is Stage.WAITING
    if tournament.kind is Kind.SWISS:
        return tournament.round < (tournament.rounds or 0)
    return now < (tournament.ends_at or now)


def what_is_awaited(tournament: Tournament, now: float) -> h.Node:
    """What the whole tournament waits for. An arena in full swing waits for nothing."""
    too_few = _("At least two players are needed.")
    if tournament.status is Stage.WAITING:
        if tournament.starts_at is None:
            return _("Waiting for the organiser to start.")
        if now >= tournament.starts_at and tournament.active < 2:
            return too_few
        return countdown(_("Starts in {time}"), tournament.starts_at - now)
    if tournament.status is Stage.FINISHED:
        return None
    if tournament.next_round_at is not None:
        if now >= tournament.next_round_at and tournament.active < 2:
            return too_few
        return countdown(_("Next round in {time}"), tournament.next_round_at - now)
    if tournament.kind is Kind.ARENA and is_pairing(tournament, now):
        return None
    if games := tournament.ongoing:
        text = ngettext("Waiting for {n} game to end", "Waiting for {n} games to end", games)
        return text.format(n=games)
    return too_few if tournament.active < 2 and is_pairing(tournament, now) else None
