"""Asks who the player is, at the moment when it is first needed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from backend.wire.accounts import Credentials, NewGuest, PasswordChange, Recovery, SignedIn
from web.py.online.actions import SIGN_IN, SIGN_OUT
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.sign_in import dialogs
from web.py.sign_in.actions import (
    CHANGE_PASSWORD,
    DISCARD_CODE,
    GO_ON,
    NICKNAME,
    NICKNAME_FORM,
    PASSWORD_FORM,
    RECOVER,
    RECOVER_FORM,
    REGISTER,
    REGISTER_FORM,
    SIGN_IN_FORM,
    CredentialFields,
    NameFields,
    PasswordFields,
    RecoveryFields,
)
from web.py.sign_in.advice import InstallAdvice
from web.py.sign_in.device_proofs import DeviceProofs
from web.py.ui.layout import Dialog

PendingAction = Callable[[], Awaitable[None]]
# So that they can read why, and export or delete their data.
_EVEN_IF_BANNED = "even_if_banned=true"


class SignInPrompt:
    """Handles the dialogs that sign someone in, and signing out."""

    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self._pending: PendingAction | None = None
        app.dispatcher.add(self)
        InstallAdvice(app, app.installer, lambda then: self.then(then, needs_account=True))

    async def then(
        self, pending: PendingAction, *, needs_account: bool = False, why: str = ""
    ) -> None:
        """Do `pending` now, or as soon as the player has a nickname or an account."""
        me = await self._session.whoami()
        if me and not (needs_account and me.guest):
            await pending()
        elif needs_account:
            self.do_register()
            self._pending = pending
        else:
            self._app.overlays.open_dialog(lambda: dialogs.nickname(why))
            self._pending = pending

    async def become_guest(self, name: str, then: PendingAction) -> None:
        self._pending = then
        await self._enter("guests", NewGuest(name))

    async def _enter(self, path: str, body: object) -> None:
        """Send a request whose answer signs the player in."""
        signed_in = await self._session.api.post(path, body, SignedIn)
        if signed_in.device:
            DeviceProofs(self._app.storage).add(signed_in.device)
        self._session.sign_in(signed_in)
        if code := signed_in.recovery_code:
            # The pending action waits, since it may leave the screen, and the code is shown once.
            self._app.overlays.close_dialog()
            self._app.overlays.hold_dialog(
                lambda: dialogs.recovery_code(code), dialogs.unsaved_code
            )
        else:
            await self.do_go_on()

    @GO_ON.handler
    async def do_go_on(self) -> None:
        pending = self._pending
        self.do_discard_code()
        if pending:
            await pending()

    @DISCARD_CODE.handler
    def do_discard_code(self) -> None:
        self._pending = None
        self._app.overlays.release_dialog()
        self._app.overlays.close_dialog()

    def _open(self, dialog: Callable[[], Dialog]) -> None:
        # A pending action passes from one dialog to the next, unless they are closed.
        if not self._app.overlays.has_dialog:
            self._pending = None
        self._app.overlays.open_dialog(dialog)

    @NICKNAME.handler
    def do_nickname(self) -> None:
        self._open(dialogs.nickname)

    @SIGN_IN.handler
    def do_sign_in(self) -> None:
        me = self._session.me
        self._open(lambda: dialogs.sign_in(guest=me.name if me and me.guest else None))

    @SIGN_OUT.handler
    async def do_sign_out(self) -> None:
        # With no network, this device must still forget.
        with suppress(ApiError):
            await self._session.api.send("DELETE", "sessions")
        self._session.forget()

    @REGISTER.handler
    def do_register(self) -> None:
        me = self._session.me
        self._open(lambda: dialogs.register(me.name if me else None))

    @RECOVER.handler
    def do_recover(self) -> None:
        self._open(lambda: dialogs.recover(self._app.site))

    @CHANGE_PASSWORD.handler
    def do_change_password(self) -> None:
        self._open(dialogs.change_password)

    @NICKNAME_FORM.handler
    async def submit_nickname(self, fields: NameFields) -> None:
        await self._enter("guests", NewGuest(fields.name))

    @SIGN_IN_FORM.handler
    async def submit_sign_in(self, fields: CredentialFields) -> None:
        proofs = DeviceProofs(self._app.storage).all()
        await self._enter(
            f"sessions?{_EVEN_IF_BANNED}", Credentials(fields.name, fields.password, proofs)
        )

    @REGISTER_FORM.handler
    async def submit_register(self, fields: CredentialFields) -> None:
        await self._enter("accounts", Credentials(fields.name, fields.password))

    @RECOVER_FORM.handler
    async def submit_recover(self, fields: RecoveryFields) -> None:
        await self._enter(
            f"recoveries?{_EVEN_IF_BANNED}", Recovery(fields.name, fields.code, fields.password)
        )

    @PASSWORD_FORM.handler
    async def submit_password(self, fields: PasswordFields) -> None:
        await self._enter("me/password", PasswordChange(fields.password, fields.new))
