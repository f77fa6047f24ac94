"""What a player is told of what moderators have done."""

import htpy as h

from backend.wire.moderation import Offence
from backend.wire.sanctions import Ban, ModAction, Sanction, Standing
from backend.wire.site import SiteIdentity
from web.py.i18n.language import _
from web.py.moderation.standing import TO_MY_DATA, UNDERSTOOD
from web.py.moderation.words import offence_text
from web.py.online.times import end_text
from web.py.online.words import isolated
from web.py.ui.controls import button, card, contact_line
from web.py.ui.layout import Dialog

_GOOD_NEWS = (
    ModAction.LIFT_WARNING,
    ModAction.LIFT_MUTE,
    ModAction.RESTORE_NAME,
    ModAction.LIFT_BAN,
)


def standing_dialog(standing: Standing, now: float, site: SiteIdentity) -> Dialog:
    # A later ban replaces an earlier, and one that holds is told of at the end.
    bans = [act for act in standing.unseen if act.action is ModAction.BAN]
    untold = bans if standing.ban else bans[:-1]
    acts = (act for act in standing.unseen if act not in untold)
    return Dialog(
        _("A message from the moderators"),
        [
            (_message(_told(act, now), act.offence, act.note) for act in acts),
            _ban(standing.ban, now) if standing.ban else None,
            any(act.action not in _GOOD_NEWS for act in standing.unseen) and _appeal(site),
            h.div(".buttons")[
                bool(standing.ban) and button(_("My data"), TO_MY_DATA),
                button(_("I understand"), UNDERSTOOD, primary=True),
            ],
        ],
    )


def standing_card(standing: Standing, now: float, site: SiteIdentity) -> h.Node:
    """What holds at present, for the account screen."""
    if standing.ban:
        return card(None, _ban(standing.ban, now), _appeal(site))
    until = standing.muted_until
    return card(None, _message(_muted(until, now), None, ""), _appeal(site)) if until else None


def _appeal(site: SiteIdentity) -> h.Node:
    return contact_line(_("If you think this is a mistake, write to us."), site)


def grounds(offence: Offence | None, note: str) -> h.Node:
    return [
        offence and h.p[_("Reason: {reason}").format(reason=offence_text(offence))],
        note and h.blockquote[h.bdi[note]],
    ]


def _message(text: str, offence: Offence | None, note: str, more: h.Node = None) -> h.Element:
    return h.div(".sanction")[h.p[h.b[text]], grounds(offence, note), more]


def _ban(ban: Ban, now: float) -> h.Element:
    text = (
        _("This account is banned until {time}.").format(time=end_text(ban.until, now))
        if ban.until
        else _("This account is banned for good.")
    )
    rights = h.p(".muted")[
        _("Your unfinished games have ended."),
        " ",
        _("You can still export or delete your data, and play the computer."),
    ]
    return _message(text, ban.offence, ban.note, rights)


def _muted(until: float, now: float) -> str:
    return _("Your chat and voice are turned off until {time}.").format(time=end_text(until, now))


def _told(act: Sanction, now: float) -> str:
    if act.action is ModAction.MUTE and act.until and act.until > now:
        return _muted(act.until, now)
    text = {
        ModAction.MUTE: _("Your chat and voice were turned off for a time, which is over."),
        ModAction.BAN: _("You were banned for a time, which is over."),
        ModAction.WARN: _("This is a warning. If you do this again, you may be banned."),
        ModAction.LIFT_WARNING: _("A warning to you was taken back."),
        ModAction.LIFT_MUTE: _("You can use chat and voice again."),
        ModAction.RENAME: _("Your name was changed. Your new name is {name}."),
        ModAction.RESTORE_NAME: _("Your name is {name} again."),
        ModAction.LIFT_BAN: _("Your ban is over. You can play online again."),
        ModAction.RECOVERY_CODE: _(
            "A moderator gave out a recovery code for your account."
            " If you did not ask for it, change your password now."
        ),
        ModAction.REMOVE_PUZZLE: _("Your puzzle {title} was removed."),
        ModAction.TAKE_DOWN_TOURNAMENT: _("Your tournament {title} was removed."),
    }[act.action]
    return text.format(name=isolated(act.name), title=isolated(act.detail))
