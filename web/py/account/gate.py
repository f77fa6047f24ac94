"""Asks who the player is, at the moment when it is first needed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from backend.wire.accounts import Credentials, NewGuest, PasswordChange, Recovery, SignedIn
from web.py.account import dialogs
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.shell.app import App
from web.py.shell.views import Dialog

Errand = Callable[[], Awaitable[None]]


class Gate:
    """Has the actions of the dialogs that sign someone in, and signing out."""

    def __init__(self, app: App, server: Server) -> None:
        self._app, self._server = app, server
        self._errand: Errand | None = None
        app.add_actions(self)

    async def then(self, errand: Errand, *, needs_account: bool = False) -> None:
        """Do `errand` now, or as soon as the player has a nickname or an account."""
        me = await self._server.whoami()
        if me and not (needs_account and me.guest):
            await errand()
        elif needs_account:
            self.do_register("")
            self._errand = errand
        else:
            self._app.open_dialog(dialogs.nickname)
            self._errand = errand

    async def become_guest(self, name: str, then: Errand) -> None:
        self._errand = then
        await self._enter("guests", NewGuest(name))

    async def _enter(self, path: str, body: object) -> None:
        """Send a request whose answer signs the player in."""
        signed_in = await self._server.api.post(path, body, SignedIn)
        self._server.sign_in(signed_in)
        if code := signed_in.recovery_code:
            # The errand waits, since it may leave the screen, and the code is shown only once.
            self._app.close_dialog()
            self._app.dialog_guard.hold(lambda: dialogs.recovery_code(code), dialogs.unsaved_code)
        else:
            await self.do_go_on("")

    async def do_go_on(self, _value: str) -> None:
        errand = self._errand
        self.do_discard_code("")
        if errand:
            await errand()

    def do_discard_code(self, _value: str) -> None:
        self._errand = None
        self._app.dialog_guard.release()
        self._app.close_dialog()

    def _open(self, dialog: Callable[[], Dialog]) -> None:
        # An errand passes from one of these dialogs to the next, but is dropped if they are closed.
        if not self._app.has_dialog:
            self._errand = None
        self._app.open_dialog(dialog)

    def do_nickname(self, _value: str) -> None:
        self._open(dialogs.nickname)

    def do_sign_in(self, _value: str) -> None:
        me = self._server.me
        self._open(lambda: dialogs.sign_in(guest=me.name if me and me.guest else None))

    async def do_sign_out(self, _value: str) -> None:
        # With no network, or under a ban, this device must still forget.
        with suppress(ApiError):
            await self._server.api.send("DELETE", "sessions")
        self._server.forget()

    def do_register(self, _value: str) -> None:
        me = self._server.me
        self._open(lambda: dialogs.register(me.name if me else None))

    def do_recover(self, _value: str) -> None:
        self._open(dialogs.recover)

    def do_change_password(self, _value: str) -> None:
        self._open(dialogs.change_password)

    async def submit_nickname(self, fields: dict[str, str]) -> None:
        await self._enter("guests", NewGuest(fields["name"]))

    async def submit_sign_in(self, fields: dict[str, str]) -> None:
        await self._enter("sessions", Credentials(fields["name"], fields["password"]))

    async def submit_register(self, fields: dict[str, str]) -> None:
        await self._enter("accounts", Credentials(fields["name"], fields["password"]))

    async def submit_recover(self, fields: dict[str, str]) -> None:
        await self._enter(
            "recoveries", Recovery(fields["name"], fields["code"], fields["password"])
        )

    async def submit_password(self, fields: dict[str, str]) -> None:
        await self._enter("me/password", PasswordChange(fields["password"], fields["new"]))
