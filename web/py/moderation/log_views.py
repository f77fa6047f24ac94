"""The markup of the moderators' log."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.sanctions import LogEntry, LogPage, ModAction
from web.py.i18n.language import _
from web.py.moderation.actions import OLDER_ENTRIES
from web.py.moderation.standing_views import grounds
from web.py.online.times import end_text, when_text
from web.py.online.words import isolated, isolated_name, name_of
from web.py.ui.controls import button, card


def person_link(person: Person) -> h.Element:
    name = h.bdi[name_of(person)]
    return h.a(".link", href=f"#/moderation/person/{person.id}")[name] if person.name else name


def log_card(title: str | None, page: LogPage, now: float) -> h.Element:
    return card(
        title,
        [_entry(entry, now) for entry in page.entries] or h.p(".muted")[_("Nothing is logged.")],
        page.next and button(_("Show more"), OLDER_ENTRIES),
    )


def _entry(entry: LogEntry, now: float) -> h.Element:
    act, moderator = entry.act, entry.moderator
    by = _("By {name}").format(name=isolated_name(moderator)) if moderator else _("By the operator")
    what = h.s if entry.lifted else h.b
    return h.div(".sanction", data_logged=act.action.value)[
        h.p[
            what[_action_text(act.action)], [" · ", person_link(entry.user)] if entry.user else None
        ],
        act.name and h.p[f"{isolated(act.detail)} → {isolated(act.name)}"],
        not act.name and act.detail and h.p[h.bdi[act.detail]],
        h.p[until_text(act.until, now)] if act.until or act.action is ModAction.BAN else None,
        grounds(act.offence, act.note),
        act.game and h.p[h.a(".link", href=f"#/game/{act.game}")[_("The reported game")]],
        h.p(".muted")[f"{when_text(act.at, now)} · {by}"],
    ]


def until_text(until: float | None, now: float) -> str:
    return _("Until {time}").format(time=end_text(until, now)) if until else _("For good")


def _action_text(action: ModAction) -> str:
    return {
        ModAction.WARN: _("Warned"),
        ModAction.LIFT_WARNING: _("Warning taken back"),
        ModAction.MUTE: _("Chat and voice turned off"),
        ModAction.LIFT_MUTE: _("Chat and voice turned on"),
        ModAction.RENAME: _("Renamed"),
        ModAction.RESTORE_NAME: _("Old name given back"),
        ModAction.BAN: _("Account banned"),
        ModAction.LIFT_BAN: _("Ban lifted"),
        ModAction.RECOVERY_CODE: _("Recovery code given"),
        ModAction.REMOVE_PUZZLE: _("Puzzle removed"),
        ModAction.TAKE_DOWN_TOURNAMENT: _("Tournament removed"),
        ModAction.DISMISS_REPORT: _("Report dismissed"),
        ModAction.APPOINT: _("Made a moderator"),
        ModAction.REMOVE_MODERATOR: _("No longer a moderator"),
        ModAction.SET_MAINTENANCE: _("Maintenance announced"),
        ModAction.CLEAR_MAINTENANCE: _("Maintenance banner removed"),
    }[action]
