"""The markup of the moderators' front page."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil

import htpy as h

from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.friends import QUERY_MAX
from backend.wire.maintenance import LENGTH_MAX, TEXT_MAX, Maintenance
from backend.wire.moderation import Report
from backend.wire.sanctions import Found
from web.py.i18n.language import _
from web.py.moderation.actions import (
    CLEAR_MAINTENANCE,
    MAINTENANCE_FORM,
    MORE_BANS,
    PLAN_MAINTENANCE,
    SEARCH_FORM,
    UNBAN,
)
from web.py.moderation.banner import maintenance_text
from web.py.moderation.log_views import person_link
from web.py.moderation.report_views import listed_report
from web.py.online.times import HOUR
from web.py.online.words import error_text
from web.py.ui.controls import button, card, field, form, icon, inline_form, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def front_view(
    reports: Sequence[Report],
    banned: Sequence[Person],
    bans_shown: int,
    sought: str,
    found: Sequence[Found] | None,
    planned: Maintenance | None,
    now: float,
) -> h.Node:
    bans = [
        h.div(".row")[h.span[person_link(person)], button(_("Lift the ban"), UNBAN(person.id))]
        for person in banned[:bans_shown]
    ]
    more = len(banned) > bans_shown and button(_("Show more"), MORE_BANS)
    return [
        h.h1[_("Reports and bans")],
        card(
            None,
            inline_form(
                SEARCH_FORM,
                _("Find a player"),
                _("Search"),
                maxlength=QUERY_MAX,
                value=sought or None,
            ),
            h.div(".found", aria_live="polite")[None if found is None else _found(found)],
            h.div(".buttons")[
                link_button(_("Moderators' log"), "moderation/log"),
                link_button(_("Bad translations"), "translations"),
                button(_("Announce maintenance"), PLAN_MAINTENANCE),
            ],
        ),
        _planned(planned, now) if planned else None,
        [listed_report(report) for report in reports] or h.p[_("There are no reports.")],
        card(_("Banned"), bans, more) if bans else None,
    ]


def front_link() -> h.Element:
    return h.a(".link.up", href="#/moderation")[icon(Icon.BACK), _("Reports and bans")]


def _planned(planned: Maintenance, now: float) -> h.Element:
    return card(
        maintenance_text(planned, now),
        planned.text and h.p[h.bdi[planned.text]],
        button(_("Remove the banner"), CLEAR_MAINTENANCE),
    )


def _found(found: Sequence[Found]) -> h.Node:
    return [
        h.div(".row")[h.span[person_link(each.user)], each.banned and h.small[_("Account banned")]]
        for each in found
    ] or h.p(".muted")[error_text(ErrorCode.NO_SUCH_USER)]


def maintenance_dialog(planned: Maintenance | None, now: float) -> Dialog:
    planned = planned or Maintenance(ceil(now / HOUR + 0.5) * HOUR, HOUR // 2)
    start = datetime.fromtimestamp(planned.starts_at).isoformat(timespec="minutes")
    minutes, most = planned.seconds // 60, LENGTH_MAX // 60
    more = _("More to say (it is not translated)")
    return Dialog(
        _("Announce maintenance"),
        form(
            MAINTENANCE_FORM,
            _("Show the banner"),
            field(_("Start time"), "starts", type="datetime-local", value=start),
            field(_("Minutes"), "minutes", type="number", min=1, max=most, value=minutes),
            field(more, "text", required=False, maxlength=TEXT_MAX, value=planned.text),
        ),
    )
