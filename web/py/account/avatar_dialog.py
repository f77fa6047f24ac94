"""The dialog in which an avatar is chosen."""

import htpy as h

from backend.wire.accounts import Avatar
from web.py.account.actions import AVATAR
from web.py.i18n.language import _
from web.py.online.avatars import picture
from web.py.ui.controls import choice
from web.py.ui.layout import Dialog


def avatar_dialog(chosen: Avatar) -> Dialog:
    title = _("Choose my picture")
    options: dict[Avatar, h.Node] = {
        each: h.span(role="img", aria_label=f"{_('Picture')} {number}")[picture(each)]
        for number, each in enumerate(Avatar, 1)
    }
    return Dialog(title, choice(title, AVATAR, options, chosen))
