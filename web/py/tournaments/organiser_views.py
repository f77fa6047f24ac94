"""The organiser's controls, and the questions that they ask first."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import Ending, Kind, Pairing, Stage, Tournament
from engine.rules import Outcome, Side
from web.py.i18n.language import _
from web.py.online.words import error_text, isolated_name
from web.py.tournaments import actions
from web.py.tournaments.words import is_pairing, players_text, what_is_awaited
from web.py.ui.controls import button, choice, danger_button, link_tool, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog, confirmation


def start_button(tournament: Tournament) -> h.Node:
    """Only when there is something to start."""
    if tournament.status is Stage.WAITING:
        label = _("Start now")
    elif tournament.kind is Kind.SWISS and tournament.next_round_at is not None:
        label = _("Start the next round")
    else:
        return None
    attributes = actions.START_ROUND.attributes
    return h.button(".button.primary", attributes, disabled=tournament.active < 2)[label]


def organiser_card(tournament: Tournament, now: float) -> h.Element:
    """An organiser who does not play has no other card that says what happens next."""
    is_over, is_waiting = (tournament.status is s for s in (Stage.FINISHED, Stage.WAITING))
    news = None
    if not tournament.me and not (is_waiting and tournament.starts_at is None):
        news = what_is_awaited(tournament, now)
    chat = actions.CHAT(not tournament.chat_open).attributes
    return h.section("#organising.card")[
        news and h.p(".title", role="status")[h.span[news]],
        is_waiting and h.p(".centred")[h.b[players_text(tournament.players)]],
        start_button(tournament),
        is_waiting
        and tournament.active < 2
        and h.p(".muted.centred")[error_text(ErrorCode.TOO_FEW_PLAYERS)],
        is_over
        and not tournament.again
        and tournament.ending is not Ending.MODERATOR
        and button(_("Run it again"), actions.RUN_AGAIN, primary=True),
        h.div(".tool-row")[
            link_tool(Icon.PROJECTOR, _("Projector view"), f"projector/{tournament.id}"),
            not tournament.me
            and is_pairing(tournament, now)
            and tool(Icon.PLAY, _("Join"), actions.JOIN),
            not is_over and tool(Icon.RESIGN, _("End"), actions.END),
            tournament.round > 0
            and [
                tool(Icon.DOWNLOAD, f"{_('Standings')} (CSV)", actions.DOWNLOAD("standings")),
                tool(Icon.DOWNLOAD, f"{_('Games')} (CSV)", actions.DOWNLOAD("games")),
            ],
        ],
        not is_over
        and h.button(
            ".switch", chat, role="switch", aria_checked=str(tournament.chat_open).lower()
        )[_("Chat")],
    ]


def removal_dialog(player: Person) -> Dialog:
    return confirmation(
        _("Remove {name}?").format(name=isolated_name(player)),
        _("They cannot join again."),
        danger_button(_("Remove player"), actions.CONFIRM_REMOVAL(player.id)),
    )


def end_dialog() -> Dialog:
    return confirmation(
        _("End this tournament now?"),
        _("Games in play will not count."),
        danger_button(_("End"), actions.CONFIRM_END),
    )


def correction_dialog(game: Pairing) -> Dialog:
    results: dict[Outcome | None, h.Node] = {
        Outcome.won_by(Side.X): _("{name} wins").format(name=isolated_name(game.x)),
        Outcome.won_by(Side.O): _("{name} wins").format(name=isolated_name(game.o)),
        Outcome.DRAW: _("Draw"),
        None: _("No result"),
    }
    return Dialog(
        _("Correct the result"),
        [
            choice(_("Result"), actions.SET_RESULT, results, game.result),
            h.p(".detail")[_("The standings change. Ratings do not.")],
        ],
    )
