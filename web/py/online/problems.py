"""What a page of lists says when the server refuses, or is out of reach."""

import htpy as h

from backend.wire.errors import ErrorCode
from web.py.i18n.language import _
from web.py.online.actions import SIGN_IN, SIGN_OUT
from web.py.online.words import error_text
from web.py.ui.controls import button, link_button


def reconnecting_banner() -> h.Element:
    """What is on the page may be out of date, so this stays in view wherever the reader is."""
    return h.p(".banner.reconnecting", role="alert")[_("Reconnecting…")]


def cut_off_banner(*, has_content: bool) -> h.Node:
    return reconnecting_banner() if has_content else problem_banner(error_text(None), None)


def problem_banner(text: str, code: ErrorCode | None) -> h.Node:
    """With what the player can do about it."""
    return [
        h.p(".banner", role="alert")[text],
        code is ErrorCode.SIGN_IN_NEEDED and button(_("Sign in"), SIGN_IN, primary=True),
        code is ErrorCode.BANNED and link_button(_("My data"), "account"),
        # Others may share the phone.
        code is ErrorCode.BANNED and button(_("Sign out"), SIGN_OUT),
    ]
