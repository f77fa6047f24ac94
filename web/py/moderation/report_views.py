"""The markup of a report, and of its game."""

import htpy as h
from markupsafe import Markup

from backend.wire.moderation import Report, ReportedGame, ReportedPuzzle
from engine.rules import Game, Side
from web.py.board.actions import ANALYSE, REVIEW
from web.py.board.drawing import standalone
from web.py.board.picture import Picture
from web.py.board.views import step_buttons
from web.py.i18n.formats import date_text
from web.py.i18n.language import _
from web.py.moderation.actions import BAN_FOR_REPORT, DISMISS, REMOVE_PUZZLE
from web.py.moderation.log_views import person_link
from web.py.moderation.words import offence_text, winner_text
from web.py.online.words import isolated_name, said_text
from web.py.ui.controls import button, card, link_button, stone

_SAID_IN_A_LIST = 3
EXCERPT_MAX = 150


def listed_report(report: Report) -> h.Element:
    opening = _("See the game") if report.game else _("Open")
    return _report(
        report,
        link_button(opening, f"moderation/report/{report.id}"),
        button(_("Dismiss"), DISMISS(report.id)),
        button(_("Ban"), BAN_FOR_REPORT(report.id)),
        is_listed=True,
    )


def whole_report(report: Report) -> h.Element:
    return _report(report, button(_("Dismiss"), DISMISS(report.id)), is_listed=False)


def _report(report: Report, *buttons: h.Node, is_listed: bool) -> h.Element:
    note, chat = report.note, [said_text(said) for said in report.chat]
    if is_listed:
        note, chat = _excerpt(note), [_excerpt(text) for text in chat[-_SAID_IN_A_LIST:]]
    before, _name, after = _("Reported by {name} on {date}").partition("{name}")
    day = date_text(report.at)
    return card(
        f"{isolated_name(report.accused)}: {offence_text(report.offence)}",
        h.p(".muted")[
            before.format(date=day), person_link(report.reporter), after.format(date=day)
        ],
        note and h.p[h.bdi[note]],
        _puzzle(report.puzzle) if report.puzzle else None,
        (h.blockquote[h.bdi[text]] for text in chat),
        h.div(".buttons")[buttons],
    )


def _excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT_MAX else f"{text[:EXCERPT_MAX]}…"


def _puzzle(puzzle: ReportedPuzzle) -> h.Element:
    return h.div(".row")[
        h.span[h.a(".link", href=f"#/puzzle/{puzzle.id}")[h.bdi[puzzle.title]]],
        button(_("Remove the puzzle"), REMOVE_PUZZLE(puzzle.id)),
    ]


def game_card(reported: ReportedGame, game: Game, ply: int) -> h.Element:
    x, o, result = reported.x, reported.o, reported.result
    outcome = winner_text(result, x, o) if result else _("This game is not finished.")
    drawing = Markup(standalone(Picture.of(game.until(ply)), numbers=True))
    return card(
        _("The reported game"),
        h.div[
            (
                h.p(".player")[stone(side), person_link(p)]
                for side, p in zip(Side, (x, o), strict=True)
            )
        ],
        h.p(".muted")[f"{_('Rated') if reported.rated else _('Casual')} · {outcome}"],
        h.div(".reported-board", role="img", aria_label=_("The reported game"))[drawing],
        h.div("#stepper")[step_buttons(ply, len(game.moves))],
        h.div(".buttons")[button(_("Review"), REVIEW), button(_("Analysis"), ANALYSE)],
    )
