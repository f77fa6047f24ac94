"""Carrying a seat from a messenger's browser, which may lack voice and push, to the real one."""

import re

import htpy as h
import js

from backend.wire.accounts import Handover, SignedIn
from web.py.controls import button, card, copyable
from web.py.language import _
from web.py.online.page_screen import PageScreen
from web.py.online.words import isolated
from web.py.shell.views import Dialog

_MESSENGERS = re.compile(r"Zalo|FBAN|FBAV|FB_IAB|Messenger|Instagram|\bLine/|; wv\)")


def is_in_messenger() -> bool:
    return bool(_MESSENGERS.search(js.navigator.userAgent))


def handover_offer() -> h.Element:
    return h.div(".line")[
        h.p[_("Voice and notifications may not work inside this app.")],
        button(_("Open in my browser"), "hand-over"),
    ]


def _way_out(address: str) -> str | None:
    """The same address in the form that makes a phone open its own browser."""
    scheme, _slashes, rest = address.partition("://")
    if "Android" in js.navigator.userAgent:
        return f"intent://{rest}#Intent;scheme={scheme};end"
    return f"x-safari-{address}" if re.search("iPhone|iPad", js.navigator.userAgent) else None


def handover_dialog(address: str, *, signs_in: bool) -> Dialog:
    warning = _(
        "This link signs you in. It works once, for five minutes. Do not send it to anyone."
    )
    way_out = _way_out(address)
    return Dialog(
        _("Open in my browser"),
        [
            way_out and h.a(".button.primary", href=way_out)[_("Open in my browser")],
            copyable(_("Copy this link and open it in your browser"), "handover-link", address),
            signs_in and h.p(".detail")[warning],
        ],
    )


class HandoverScreen(PageScreen):
    """At `#/handover/CODE/ROOM`. It waits for a press, so that a link preview uses nothing up."""

    name = "handover"

    def enter(self, argument: str) -> None:
        super().enter(argument)
        # The code stays out of the browser's history.
        self.app.show_address("handover")

    async def load(self) -> None:
        """Who is signed in here already is all that it needs."""

    def view(self) -> h.Node:
        me = self.server.me
        warning = _("This browser is signed in as {name}. Going on signs that player out here.")
        return card(
            _("Go on with your game in this browser"),
            h.p[warning.format(name=isolated(me.name))] if me else None,
            button(_("Go on"), "take-over", primary=True),
        )

    async def do_take_over(self, _value: str) -> None:
        code, _slash, room = self.argument.partition("/")
        self.server.sign_in(await self.api.post("handovers", Handover(code), SignedIn))
        self.app.go(f"room/{room}")
