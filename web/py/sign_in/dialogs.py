"""The forms for a nickname and an account."""

import htpy as h

from backend.wire.accounts import NAME_MAX, PASSWORD_MAX, PASSWORD_MIN
from backend.wire.site import SiteIdentity
from web.py.i18n import language
from web.py.i18n.language import _, ngettext
from web.py.online.actions import SIGN_IN
from web.py.online.words import isolated
from web.py.sign_in.actions import (
    DISCARD_CODE,
    GO_ON,
    NICKNAME_FORM,
    PASSWORD_FORM,
    RECOVER,
    RECOVER_FORM,
    REGISTER,
    REGISTER_FORM,
    SIGN_IN_FORM,
)
from web.py.ui.controls import button, contact_line, copyable, field, form
from web.py.ui.layout import Dialog, confirmation


def name_field(label: str, value: str | None = None) -> h.Element:
    # A letter may take two of the units that the browser counts.
    return field(label, "name", value=value, maxlength=2 * NAME_MAX, autocomplete="username")


def new_name_field(label: str, value: str | None = None) -> h.Node:
    notice = _("Your name and your finished games are public. Do not use your real name.")
    # The static pages open at once, and a tab of their own keeps what has been typed.
    links = (
        h.a(href=f"{language.current()}/{page}/", target="_blank")[title]
        for page, title in (("privacy", _("Privacy")), ("conduct", _("Code of conduct")))
    )
    return [name_field(label, value), h.p(".public-notice")[notice, ([" ", a] for a in links)]]


def password_field(label: str, name: str = "password", *, new: bool) -> h.Element:
    return field(
        label,
        name,
        type="password",
        minlength=PASSWORD_MIN if new else None,
        maxlength=PASSWORD_MAX,
        autocomplete="new-password" if new else "current-password",
    )


def _new_password(name: str = "password") -> h.Element:
    label = ngettext(
        "New password ({n} character or more)",
        "New password ({n} characters or more)",
        PASSWORD_MIN,
    )
    return password_field(label.format(n=PASSWORD_MIN), name, new=True)


def sign_in_link() -> h.Element:
    return h.button(".link", SIGN_IN.attributes)[_("I have an account")]


def nickname(why: str = "") -> Dialog:
    return Dialog(
        _("Choose a nickname"),
        [
            why and h.p(".detail")[why],
            form(NICKNAME_FORM, _("Continue"), new_name_field(_("Nickname"))),
            sign_in_link(),
        ],
    )


def sign_in(guest: str | None) -> Dialog:
    warning = _("Signing in leaves the guest {name} behind for good.")
    return Dialog(
        _("Sign in"),
        [
            guest and h.p(".banner")[warning.format(name=isolated(guest))],
            form(
                SIGN_IN_FORM,
                _("Sign in"),
                name_field(_("Name")),
                password_field(_("Password"), new=False),
            ),
            h.button(".link", RECOVER.attributes)[_("I forgot my password")],
            h.button(".link", REGISTER.attributes)[_("Create an account")],
        ],
    )


def register(name: str | None) -> Dialog:
    why = _("An account keeps your games, works on any device, and lets you play rated games.")
    return Dialog(
        _("Create an account"),
        [
            h.p(".detail")[why],
            form(
                REGISTER_FORM,
                _("Create an account"),
                new_name_field(_("Name"), name),
                _new_password(),
            ),
            sign_in_link(),
        ],
    )


def recover(site: SiteIdentity) -> Dialog:
    code = field(_("Recovery code"), "code", autocomplete="off")
    fields = (name_field(_("Name")), code, _new_password())
    lost = _("If you lost the code too, ask us for a new one.")
    return Dialog(
        _("I forgot my password"),
        [form(RECOVER_FORM, _("Set the password"), *fields), contact_line(lost, site)],
    )


def change_password() -> Dialog:
    return Dialog(
        _("Change password"),
        [
            h.p(".detail")[_("This signs you out on every other device.")],
            form(
                PASSWORD_FORM,
                _("Set the password"),
                password_field(_("Password"), new=False),
                _new_password("new"),
            ),
        ],
    )


def recovery_code(code: str) -> Dialog:
    why = _(
        "Keep this code somewhere safe. It is the only way back in if you forget your password."
    )
    return Dialog(
        _("Recovery code"),
        [
            h.p[why],
            copyable(_("Recovery code"), "recovery-code", code),
            h.div(".buttons")[button(_("I have saved it"), GO_ON, primary=True)],
        ],
    )


def unsaved_code() -> Dialog:
    return confirmation(
        _("Close without saving the recovery code?"),
        _("It will not be shown again."),
        button(_("Close anyway"), DISCARD_CODE),
    )
