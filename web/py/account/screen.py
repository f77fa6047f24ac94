"""The screen at `#/account`."""

import htpy as h

from backend.wire.accounts import Confirmation, Me
from backend.wire.moderation import Distance, Ignored
from web.py.account import dialogs
from web.py.browser import transfer
from web.py.controls import button, card, link_button
from web.py.language import _
from web.py.online.page_screen import PageScreen
from web.py.online.server import profile_route
from web.py.online.words import name_of
from web.py.shell.deeds import AccountDeleted


class AccountScreen(PageScreen):
    name = "account"
    _ignored: list[Ignored]

    async def load(self) -> None:
        self._ignored = await self.api.get("me/ignored", list[Ignored]) if self.server.me else []

    def view(self) -> h.Node:
        return account_view(self.server.me, self._ignored)

    async def do_export(self, _value: str) -> None:
        transfer.save_text("caro-data.json", await self.api.send("GET", "me/export"))

    def do_delete(self, _value: str) -> None:
        guest = bool(self.server.me and self.server.me.guest)
        self.app.open_dialog(lambda: dialogs.delete(guest=guest))

    async def submit_delete(self, fields: dict[str, str]) -> None:
        await self.api.send("POST", "me/deletion", Confirmation(fields.get("password", "")))
        self.app.close_dialog()
        self.app.did(AccountDeleted())
        self.server.forget()
        self.app.tell(_("Your account is deleted."))


def account_view(me: Me | None, ignored: list[Ignored]) -> h.Node:
    why = _("An account keeps your games, works on any device, and lets you play rated games.")
    register = button(_("Create an account"), "register", primary=True)
    if not me:
        return card(
            _("Sign in"), h.p[why], h.div(".stack")[register, button(_("Sign in"), "sign-in")]
        )
    if me.guest:
        actions = [
            h.p[_("You are playing as a guest."), " ", why],
            register,
            button(_("Sign in"), "sign-in"),
        ]
    else:
        actions = [
            button(_("Change password"), "change-password"),
            button(_("Sign out"), "sign-out"),
        ]
    return [
        h.h1[h.bdi[me.name]],
        card(
            None,
            h.div(".stack")[
                link_button(_("My profile and games"), profile_route(me.name)),
                me.moderator and link_button(_("Reports and bans"), "moderation"),
                actions,
            ],
        ),
        card(_("Muted and blocked"), map(_ignored_row, ignored)) if ignored else None,
        card(
            _("My data"),
            h.div(".stack")[
                button(_("Export my data"), "export"), button(_("Delete my account"), "delete")
            ],
        ),
    ]


def _ignored_row(ignored: Ignored) -> h.Element:
    label = _("Unblock") if ignored.distance is Distance.BLOCK else _("Unmute")
    return h.div(".row")[
        h.b[h.bdi[name_of(ignored.user)]], button(label, "unignore", ignored.user.id)
    ]
