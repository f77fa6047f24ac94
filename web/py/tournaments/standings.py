"""The standings, and one player's figures."""

from math import ceil

import htpy as h

from backend.wire.tournaments import STANDINGS_PAGE, Attendance, Kind, Stage, Standing, Tournament
from web.py.i18n.formats import number_text
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.words import name_of, profile_route
from web.py.tournaments import actions
from web.py.tournaments.podium import rank_badge
from web.py.tournaments.words import players_text, score_text
from web.py.ui.action_types import ValueAction
from web.py.ui.controls import card, danger_button, icon, icon_button, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def pager(action: ValueAction[int], label: str, at: int, *, has_next: bool) -> h.Node:
    return (at > 1 or has_next) and h.div(".turner")[
        icon_button(Icon.BACK, _("Previous"), action(at - 1), enabled=at > 1),
        h.b[label],
        icon_button(Icon.FORWARD, _("Next"), action(at + 1), enabled=has_next),
    ]


def last_page(tournament: Tournament) -> int:
    return max(ceil(tournament.players / STANDINGS_PAGE), 1)


def standings_card(tournament: Tournament) -> h.Node:
    rows, me, page = list(tournament.standings), tournament.me, tournament.page
    if not rows:
        return card(players_text(0))
    # A player who was removed has no rank.
    if me and me.rank and all(row.user.id != me.user.id for row in rows):
        rows.insert(0 if me.rank < rows[0].rank else len(rows), me)
    pages, has_begun = last_page(tournament), tournament.round > 0
    return h.section("#standings.card")[
        h.div(".headline")[
            h.h2[_("Standings") if has_begun else players_text(tournament.players)],
            has_begun and h.span(".muted")[players_text(tournament.players)],
        ],
        has_begun
        and h.p(".column-names", aria_hidden="true")[
            tournament.kind is Kind.SWISS and h.span[_("Tie-breaks")], h.span[_("Points")]
        ],
        h.ol(".ranking")[(_row(tournament, row) for row in rows)],
        pager(actions.STANDINGS_PAGE, f"{page} / {pages}", page, has_next=page < pages),
    ]


def marks(row: Standing) -> h.Node:
    """Signs for a streak, and for someone who is not being paired."""

    def sign(which: Icon, label: str) -> h.Element:
        return h.span(f".sign.{which.value}", role="img", aria_label=label, title=label)[
            icon(which)
        ]

    is_gone = row.attendance in (Attendance.WITHDRAWN, Attendance.REMOVED)
    return [
        row.streak and sign(Icon.STREAK, _("Double points")),
        row.attendance in (Attendance.PAUSED, Attendance.ABSENT)
        and sign(Icon.PAUSE, _("Taking a break")),
        is_gone and sign(Icon.RESIGN, _("Has left")),
    ]


def _row(tournament: Tournament, row: Standing) -> h.Element:
    is_mine = tournament.me is not None and row.user.id == tournament.me.user.id
    has_begun, is_over = tournament.round > 0, tournament.status is Stage.FINISHED
    sheet = " ".join(map(score_text, row.sheet))
    # The player's own row floats over the others, and must not compete with them for a tap.
    line = h.div if is_mine else h.button(actions.PLAYER(row.user.id).attributes)
    return h.li(id=f"player-{row.user.id}", class_={"mine": is_mine}, data_player=row.user.id)[
        line[
            has_begun and rank_badge(row.rank, medal=is_over),
            avatar(row.user),
            h.span(".entrant")[
                h.b[h.bdi[name_of(row.user)]],
                has_begun and h.small[sheet, row.room and h.i(".in-play")],
            ],
            not is_over and marks(row),
            has_begun
            and tournament.kind is Kind.SWISS
            and h.small(".ties")[
                f"{number_text(row.buchholz)} · {number_text(row.sonneborn_berger)}"
            ],
            has_begun and h.b(".points-won")[score_text(row.score)],
        ]
    ]


def player_dialog(tournament: Tournament, row: Standing, *, may_remove: bool) -> Dialog:
    figures = {
        _("Points"): score_text(row.score),
        _("Games"): number_text(row.played),
        _("Won"): number_text(row.wins),
    }
    if tournament.kind is Kind.SWISS:
        figures[_("Buchholz")] = number_text(row.buchholz)
        figures[_("Sonneborn–Berger")] = number_text(row.sonneborn_berger)
    return Dialog(
        name_of(row.user),
        [
            h.dl(".player-figures")[([h.dt[name], h.dd[n]] for name, n in figures.items())],
            h.div(".buttons")[
                row.room and link_button(_("Watch"), f"room/{row.room}"),
                row.user.name and link_button(_("Profile"), profile_route(row.user.name)),
                may_remove
                and danger_button(_("Remove player"), actions.REMOVE_PLAYER(row.user.id)),
            ],
        ],
    )
