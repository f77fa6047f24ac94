"""The screen at `#/account`."""

import htpy as h

from backend.wire.accounts import Avatar, AvatarChoice, Confirmation, Me
from backend.wire.errors import ErrorCode
from backend.wire.moderation import Distance, Ignored
from backend.wire.sanctions import Standing
from web.py.account.actions import AVATAR, AVATARS, DELETE, DELETE_FORM, EXPORT, DeletionFields
from web.py.account.avatar_dialog import avatar_dialog
from web.py.history.store import GameHistory
from web.py.i18n.language import _
from web.py.moderation.actions import UNIGNORE
from web.py.moderation.person import PersonMenu
from web.py.moderation.standing_views import standing_card
from web.py.online.actions import SIGN_IN, SIGN_OUT
from web.py.online.api import ApiError
from web.py.online.avatars import avatar, avatar_of
from web.py.online.home_feed import HomeFeed
from web.py.online.outbox import Outbox
from web.py.online.screen import OnlineScreen
from web.py.online.words import name_of, profile_route
from web.py.shell.app import App
from web.py.shell.events import AccountDeleted
from web.py.sign_in.actions import CHANGE_PASSWORD, REGISTER
from web.py.sign_in.dialogs import password_field
from web.py.ui.controls import button, card, form, link_button
from web.py.ui.layout import Dialog


class AccountScreen(OnlineScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._ignored: list[Ignored] = []
        self._standing: Standing | None = None
        # It handles Unmute and Unblock.
        app.shared(PersonMenu)

    async def identify(self) -> None:
        """Afresh, since another device may have chosen an avatar. It lets in the banned too."""
        token, standing = self.api.token, None
        try:
            standing = await self.api.get("me/standing", Standing) if token else None
        except ApiError as error:
            if error.code is not ErrorCode.SIGN_IN_NEEDED:
                raise
        self._standing = standing if token == self.api.token else None
        if self._standing:
            self.session.recognise(self._standing.user.id)
            self._take(self._standing.user)

    @property
    def _is_banned(self) -> bool:
        return bool(self._standing and self._standing.ban)

    async def load(self) -> None:
        may_ask = self.session.me and not self._is_banned
        self._ignored = await self.api.get("me/ignored", list[Ignored]) if may_ask else []

    def _take(self, me: Me) -> None:
        if me.id == self.session.user_id:
            self.session.me = me

    def view(self) -> h.Node:
        me, now = self.session.me, self.app.shared(HomeFeed).now()
        standing = (
            standing_card(self._standing, now, self.app.site) if me and self._standing else None
        )
        if me and self._is_banned:
            password = not me.guest and button(_("Change password"), CHANGE_PASSWORD)
            own = h.div(".stack")[password, button(_("Sign out"), SIGN_OUT)]
            return [_nameplate(me), standing, _data_card(), own]
        return account_view(me, self._ignored, standing)

    @AVATARS.handler
    def do_avatars(self) -> None:
        if me := self.session.me:
            self.app.overlays.open_dialog(lambda: avatar_dialog(avatar_of(me.person)))

    @AVATAR.handler
    async def do_avatar(self, chosen: Avatar) -> None:
        await self.api.send("PUT", "me/avatar", AvatarChoice(chosen))
        self._take(await self.api.get("me", Me))
        self.app.overlays.close_dialog()

    @EXPORT.handler
    async def do_export(self) -> None:
        if not self._is_banned:
            await self.app.shared(GameHistory).sync_now(self.session, look_around=False)
        self.app.device.save_text(
            self.app.site.file_name("data.json"), await self.api.send("GET", "me/export")
        )

    @DELETE.handler
    def do_delete(self) -> None:
        guest = bool(self.session.me and self.session.me.guest)
        self.app.overlays.open_dialog(lambda: _deletion_dialog(guest=guest))

    @DELETE_FORM.handler
    async def submit_delete(self, fields: DeletionFields) -> None:
        user = self.session.user_id
        await self.api.send("POST", "me/deletion", Confirmation(fields.password))
        self.app.overlays.close_dialog()
        self.app.publish(AccountDeleted())
        self.session.forget()
        if user:
            self.session.identity.erase(user)
            self.app.shared(Outbox).unsent.erase(user)
        self.app.overlays.tell(_("Your account is deleted."))


def account_view(me: Me | None, ignored: list[Ignored], standing: h.Node = None) -> h.Node:
    why = _("An account keeps your games, works on any device, and lets you play rated games.")
    register = button(_("Create an account"), REGISTER, primary=True)
    # Without its id, the focused button would be redrawn as Sign out, and a second Enter do that.
    sign_in = h.button("#sign-in.button", SIGN_IN.attributes)[_("Sign in")]
    if not me:
        return card(_("Sign in"), h.p[why], h.div(".stack")[register, sign_in])
    if me.guest:
        actions = [
            h.p[_("You are playing as a guest."), " ", why],
            register,
            sign_in,
        ]
    else:
        actions = [
            button(_("Change password"), CHANGE_PASSWORD),
            button(_("Sign out"), SIGN_OUT),
        ]
    return [
        _nameplate(me),
        standing,
        card(
            None,
            h.div(".stack")[
                link_button(_("My profile and games"), profile_route(me.name)),
                button(_("Choose my picture"), AVATARS),
                me.moderator and link_button(_("Reports and bans"), "moderation"),
                actions,
            ],
        ),
        card(_("Muted and blocked"), map(_ignored_row, ignored)) if ignored else None,
        _data_card(),
    ]


def _nameplate(me: Me) -> h.Element:
    return h.div(".nameplate")[avatar(me.person), h.div[h.h1[h.bdi[me.name]]]]


def _data_card() -> h.Element:
    buttons = button(_("Export my data"), EXPORT), button(_("Delete my account"), DELETE)
    return card(_("My data"), h.div(".stack")[buttons])


def _ignored_row(ignored: Ignored) -> h.Element:
    label = _("Unblock") if ignored.distance is Distance.BLOCK else _("Unmute")
    return h.div(".row")[
        h.b[h.bdi[name_of(ignored.user)]], button(label, UNIGNORE(ignored.user.id))
    ]


def _deletion_dialog(*, guest: bool) -> Dialog:
    warning = _("This cannot be undone. Your opponents keep their games, without your name.")
    fields = [] if guest else [password_field(_("Password"), new=False)]
    return Dialog(
        _("Delete my account"),
        [h.p[warning], form(DELETE_FORM, _("Delete my account"), *fields, danger=True)],
    )
