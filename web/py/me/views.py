"""The markup of the player's own page."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from backend.wire.accounts import Person
from backend.wire.quests import Progress
from web.py.history.entries import Entry
from web.py.history.list_views import game_rows
from web.py.i18n.formats import number_text
from web.py.i18n.language import _
from web.py.mistakes.finder import Search
from web.py.mistakes.store import Overview
from web.py.mistakes.views import shapes_card, summary
from web.py.online.avatars import avatar
from web.py.online.words import profile_route
from web.py.play.characters import character_name, face
from web.py.quests.unlocks import rank_of
from web.py.quests.views import rank_meter, rank_name
from web.py.shell.routes import OnlineStatus
from web.py.today.agenda import Agenda
from web.py.today.views import strip
from web.py.ui.controls import badged, card, count_badge, icon
from web.py.ui.icons import Icon


class MeState(NamedTuple):
    status: OnlineStatus | None
    """None on a site with no server."""
    person: Person | None
    is_guest: bool
    progress: Progress
    agenda: Agenda
    best_beaten: int | None
    """The computer's highest level that the player has beaten."""
    mistakes: Overview
    search: Search | None
    games: int
    latest: Sequence[Entry]


def me_view(state: MeState) -> h.Node:
    mistakes = summary(state.mistakes, state.search, has_games=state.games > 0)
    return h.div(".columns")[
        h.div[
            _player(state),
            _figures(state),
            card(None, _heading(_("My mistakes"), "mistakes"), mistakes),
            shapes_card(state.mistakes),
        ],
        h.div[
            card(_("Today"), strip(state.agenda)),
            _latest(state.latest),
            _invitation(state),
            card(None, h.div(".places")[_places(state.status)]),
        ],
    ]


def _heading(title: str, route: str) -> h.Element:
    return h.h2[h.a(".more", href=f"#/{route}")[title, icon(Icon.FORWARD)]]


def _player(state: MeState) -> h.Element:
    status, rank = state.status, rank_of(state.progress)
    picture = [avatar(state.person), " "] if state.person else None
    return h.section(".card.standing")[
        h.a(".rank-medal", href="#/quests", aria_label=rank_name(rank))[rank],
        h.div[
            h.div(".who")[
                h.div[
                    h.h1[picture, h.bdi[(status and status.name) or _("You")]], h.b[rank_name(rank)]
                ],
                status and not status.signed_in and h.a(".button", href="#/account")[_("Sign in")],
            ],
            rank_meter(state.progress),
        ],
    ]


def _figures(state: MeState) -> h.Element:
    def figure(route: str, picture: h.Node, value: str, label: str, *, lit: object) -> h.Element:
        return h.a(href=f"#/{route}", class_={"lit": bool(lit)})[
            picture, h.b[value], h.small[label]
        ]

    streak, level, games = state.agenda.streak, state.best_beaten, state.games
    picture, name = (face(level), character_name(level)) if level else (icon(Icon.LEADERS), "–")
    return h.div(".my-figures")[
        figure("puzzles", icon(Icon.STREAK), number_text(streak), _("Daily streak"), lit=streak),
        figure("", picture, name, _("Best win"), lit=level),
        figure("history", icon(Icon.PLAY), number_text(games), _("Games"), lit=games),
    ]


def _latest(games: Sequence[Entry]) -> h.Node:
    return card(None, _heading(_("Latest games"), "history"), game_rows(games)) if games else None


def _invitation(state: MeState) -> h.Node:
    if not state.status or (state.status.signed_in and not state.is_guest):
        return None
    return card(
        None,
        h.p[_("With an account, your progress follows you to any device.")],
        h.a(".button", href="#/account")[_("Create an account")],
    )


def _places(status: OnlineStatus | None) -> h.Node:
    def row(which: Icon, label: str, route: str, count: int = 0) -> h.Element:
        return h.a(href=f"#/{route}", aria_label=badged(label, count))[
            icon(which), h.span(".label")[label], count_badge(count), icon(Icon.FORWARD)
        ]

    rows = [
        row(Icon.QUESTS, _("Quests"), "quests"),
        row(Icon.STAR, _("Achievements"), "quests/achievements"),
        row(Icon.HISTORY, _("History"), "history"),
    ]
    if status and status.signed_in:
        rows += [
            row(Icon.GAMES, _("My games"), "games", status.my_moves),
            row(Icon.INBOX, _("Notifications"), "inbox", status.unread),
            *([row(Icon.ME, _("Profile"), profile_route(status.name))] if status.name else []),
            row(Icon.ACCOUNT, _("Account"), "account"),
        ]
    return rows
