"""The markup of what a moderator sees of a person."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.profiles import FinishedGame
from backend.wire.sanctions import IssuedCode, PersonRecord
from web.py.i18n.formats import date_text, number_text
from web.py.i18n.language import _, ngettext
from web.py.moderation.actions import BAN, ISSUE_CODE, LIFT, RENAME, SILENCE, WARN, Liftable
from web.py.moderation.log_views import until_text
from web.py.moderation.words import winner_text
from web.py.online.avatars import avatar
from web.py.online.times import end_text
from web.py.online.words import change_tag, name_of, profile_route, terms_text
from web.py.sign_in.actions import DISCARD_CODE
from web.py.ui.controls import button, card, copyable, danger_button, link_button
from web.py.ui.layout import Dialog


def person_of(record: PersonRecord) -> Person:
    return Person(record.profile.id, record.profile.name, record.profile.avatar)


def lift_text(what: Liftable) -> str:
    return {
        "warnings": _("Take back the last warning"),
        "mutes": _("Turn on chat"),
        "renames": _("Give the old name back"),
        "bans": _("Lift the ban"),
    }[what]


def person_card(record: PersonRecord, now: float) -> h.Element:
    profile = record.profile
    joined = _("Guest since {date}") if profile.guest else _("Member since {date}")
    games = sum(career.games for career in profile.careers.values())
    played = ngettext("{n} rated game", "{n} rated games", games).format(n=number_text(games))
    rating = profile.ratings.live if profile.careers[Pace.LIVE].games else None
    acts = [
        button(_("Warn"), WARN),
        button(_("Turn off chat"), SILENCE),
        button(_("Rename"), RENAME),
        danger_button(_("Ban"), BAN),
        not profile.guest and button(_("Recovery code"), ISSUE_CODE),
    ]
    return card(
        None,
        h.div(".nameplate")[
            avatar(person_of(record)),
            h.div[
                h.h2[h.bdi[profile.name]],
                h.p(".muted")[joined.format(date=date_text(profile.joined_at))],
                h.p(".muted")[played, f" · {rating}" if rating else None],
            ],
        ],
        record.moderator and h.p[_("This person is a moderator.")],
        _in_force(record, now),
        h.div(".buttons")[
            not record.moderator and acts, link_button(_("Profile"), profile_route(profile.name))
        ],
    )


def _in_force(record: PersonRecord, now: float) -> h.Node:
    def row(title: str, detail: h.Node, what: Liftable) -> h.Element:
        return h.div(".in-force")[
            h.p[h.b[title], h.br, detail], button(lift_text(what), LIFT(what))
        ]

    ban, muted, former = record.ban, record.muted_until, record.former_name
    return [
        row(_("Account banned"), until_text(ban.until, now), "bans") if ban else None,
        row(_("Chat and voice turned off"), until_text(muted, now), "mutes") if muted else None,
        row(_("Old name"), h.bdi[former], "renames") if former else None,
        row(_("Warnings"), record.warnings, "warnings") if record.warnings else None,
    ]


def games_card(record: PersonRecord) -> h.Node:
    rows = [_game_row(game, record.profile.id) for game in record.games]
    return card(_("Games"), rows) if rows else None


def _game_row(game: FinishedGame, person: str) -> h.Element:
    own, other = (game.x, game.o) if game.x.user.id == person else (game.o, game.x)
    terms = terms_text(game.size, game.clock, rated=game.rated)
    return h.a(".row", href=f"#/game/{game.id}")[
        h.span[
            h.b[h.bdi[name_of(other.user)]],
            h.small[winner_text(game.result, game.x.user, game.o.user)],
            h.small[f"{date_text(game.ended_at)} · {terms}"],
        ],
        change_tag(own.rating_change),
    ]


def code_dialog(issued: IssuedCode, now: float) -> Dialog:
    how = _("Give this code only to the account's owner. It works once, until {time}.")
    return Dialog(
        _("Recovery code"),
        [
            h.p[how.format(time=end_text(issued.expires_at, now))],
            copyable(_("Recovery code"), "recovery-code", issued.recovery_code),
            h.p(".detail")[_("It will not be shown again.")],
            h.div(".buttons")[button(_("I have saved it"), DISCARD_CODE, primary=True)],
        ],
    )
