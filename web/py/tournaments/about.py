"""What a tournament is, and how to invite people to it."""

import htpy as h

from backend.wire.tournaments import Stage, Tournament
from web.py.i18n.language import _
from web.py.online.qr_code import qr_code
from web.py.online.words import isolated_name
from web.py.tournaments.actions import INVITE, SEND_LINK
from web.py.tournaments.words import (
    format_text,
    games_terms_text,
    kind_text,
    progress,
    scoring_texts,
)
from web.py.ui.controls import button, card, copyable, icon_button
from web.py.ui.icons import Icon


def heading(tournament: Tournament, now: float) -> h.Node:
    reached = progress(tournament, now)
    return [
        h.div[
            h.h1[h.bdi[tournament.name]],
            h.p[h.b[format_text(tournament)], reached and h.b(".reached")[reached]],
            h.p(".muted")[games_terms_text(tournament)],
        ],
        # Until the start, the invitation has a card of its own.
        tournament.status is not Stage.WAITING and icon_button(Icon.SHARE, _("Share"), INVITE),
    ]


def invitation(address: str, *, can_share: bool) -> h.Node:
    return [
        h.div(".ways")[qr_code(address)],
        copyable(_("Link to this tournament"), "tournament-link", address),
        can_share and button(_("Send the invitation"), SEND_LINK),
    ]


def rules_card(tournament: Tournament) -> h.Element:
    organiser = tournament.organiser
    return card(
        _("How to play"),
        # For many, a tournament is the first that they see of the game.
        h.p[_("Five in a row wins, unless both ends are blocked. Six always wins.")],
        h.p[kind_text(tournament.kind)],
        [h.p[text] for text in scoring_texts(tournament.kind)],
        organiser is not None
        and h.p(".muted")[_("Organiser: {name}").format(name=isolated_name(organiser))],
    )
